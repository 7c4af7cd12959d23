import { unknownIn } from '../../../core/classify.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { builtinNames } from '../../builtins/index.js';
import { formFault } from './argument-forms.js';
import { calls } from './calls.js';
import { changingTask } from './example.js';
import { suggesting } from './suggestion.js';

export const BOOLEAN_TEXT = /^\s*(?:y|yes|on|1|t|true|n|no|off|0|f|false)\s*$/i;
/** They accept more than they document. */
const LOOSE =
  /^(?:set_fact|add_host|package|package_facts|meta|\w+\.insert(?:after|before)|setup|gather_facts|\w+\.use(?:_backend)?|template\.newline_sequence)$/;
/** Choices of releases before those of our table. */
const FORMER: Readonly<Record<string, readonly string[]>> = {
  'community.docker.docker_image.state': ['build'],
  'community.docker.docker_container.state': ['reloaded', 'restarted', 'running'],
  'apt.state': ['installed', 'removed'],
  'service.state': ['running'],
};

export default defineRule({
  id: 'ansible/invalid-argument',
  on: calls,
  severity: 'error',
  summary: 'An argument of a module that takes a choice or a boolean has one.',
  supersedes: ['ansible/malformed-value'],
  example: changingTask('file:\n  path: /srv/www\n  state: present', 'file:\n  path: /srv/www\n  state: directory'),
  check({ module, args, whenRun, isOfCollection }, report) {
    for (const [name, { value }] of args) {
      const path = `${module}.${name}`;
      if (value.kind !== 'string' || (!hasTemplate(value.value) && unknownIn(value.value))) continue;
      const form = formFault(module, name, value.value);
      if (form) report({ ...form, at: value, identity: path, severity: 'warning' });
      if (form ?? hasTemplate(value.value)) continue;
      if (LOOSE.test(module) || LOOSE.test(path) || FORMER[path]?.includes(value.value)) continue;
      const choices = [...builtinNames('choices', path).keys()];
      const isSwitch = choices.length === 0 && builtinNames('switches', module).has(name);
      const isAllowed = isSwitch
        ? BOOLEAN_TEXT.test(value.value)
        : choices.length === 0 ||
          value.value.split(',').every((part) => choices.includes(part.trim())) ||
          (BOOLEAN_TEXT.test(value.value) && choices.some((choice) => BOOLEAN_TEXT.test(choice)));
      if (isAllowed) continue;
      const allowed = isSwitch ? ['true', 'false'] : choices;
      const meant = didYouMean(value.value, allowed);
      // Another release of a collection may have other choices, though hardly other states.
      if (isOfCollection && !isSwitch && meant === undefined && name !== 'state') continue;
      report({
        ...suggesting(value, value.value, meant, `${name} of ${module} cannot be ${quote(value.value)}`),
        identity: path,
        // Action plugins read some switches themselves, and take any other text for false.
        severity: isSwitch ? 'warning' : whenRun,
        help: `${isSwitch ? 'The task fails with "not a valid boolean", or takes it for false' : `The task fails with "value of ${name} must be one of"`}. Write ${listOf(allowed, 'or', 10)}.`,
      });
    }
  },
});
