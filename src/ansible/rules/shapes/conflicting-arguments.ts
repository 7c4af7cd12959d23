import { defineRule } from '../../../core/rule.js';
import type { Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { calls } from './calls.js';
import { changingTask } from './example.js';

/** An argument, another that it cannot go with, and the values of that other for which this holds. */
const CONFLICTS: Readonly<Record<string, readonly (readonly [string, string, RegExp?])[]>> = {
  apt: [
    ['upgrade', 'name'],
    ['upgrade', 'pkg'],
    ['deb', 'name'],
  ],
  blockinfile: [['insertbefore', 'insertafter']],
  copy: [['content', 'src']],
  file: [
    ['src', 'state', /^(?:directory|file|touch)$/],
    ['recurse', 'state', /^(?:file|touch|link|hard|absent)$/],
  ],
  lineinfile: [
    ['insertbefore', 'insertafter'],
    ['search_string', 'regexp'],
  ],
  pip: [
    ['requirements', 'name'],
    ['executable', 'virtualenv'],
  ],
  uri: [['src', 'body']],
};

/** A template may give `omit`, and some modules pass over what is empty or off. */
function isGiven(value: Value | undefined): value is Value {
  if (value?.kind === 'string')
    return !hasTemplate(value.value) ? !/^(?:no|false|)$/i.test(value.value) : !value.value.includes('omit');
  return value?.kind === 'boolean' ? value.value : value?.kind === 'list' || value?.kind === 'map';
}

export default defineRule({
  id: 'ansible/conflicting-arguments',
  on: calls,
  severity: 'warning',
  summary: 'A builtin module gets no two arguments that exclude each other.',
  example: changingTask(
    'file:\n  src: /srv/v2\n  path: /srv/current\n  state: directory',
    'file:\n  src: /srv/v2\n  path: /srv/current\n  state: link',
  ),
  check({ module, args }, report) {
    for (const [name, otherName, values] of CONFLICTS[module] ?? []) {
      const [entry, other] = [args.get(name), args.get(otherName)?.value];
      if (!entry || !isGiven(entry.value) || !isGiven(other)) continue;
      if (values && (other.kind !== 'string' || !values.test(other.value))) continue;
      report({
        at: entry.key,
        identity: `${module} ${name} ${otherName}`,
        message: `${module} does not take ${quote(name)} together with ${values ? `this ${otherName}` : quote(otherName)}`,
        help: values
          ? `The task fails with "${name} option requires state to be ${name === 'src' ? "'link' or 'hard'" : "'directory'"}". Change the state, or remove ${name}.`
          : 'The task fails with "mutually exclusive". Remove one, or make two tasks.',
        related: [{ at: other, message: `${otherName} is given here` }],
      });
    }
  },
});
