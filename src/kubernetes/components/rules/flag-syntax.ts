import { replaceWithin } from '../../../core/fix.js';
import { EVERY_RELEASE, reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';
import { releaseOf } from '../release.js';

/** A gate may name its component, as in `kube:NAME=true`. */
const GATE = /^\s*(([\w-]*\s*:\s*)?[\w-]+\s*=\s*(1|0|t|f|true|false)\s*)?$/i;

const TAKES_COMPONENT = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'];
const WITHOUT_COMPONENTS = { until: '1.31' };

export default defineRule({
  id: 'component/flag-syntax',
  on: components,
  severity: 'error',
  summary: 'Extra flags are written as the installer and the component expect them.',
  example: {
    wrong: apiServerWith('extra_args:', '  --request-timeout: 2m'),
    right: apiServerWith('extra_args:', '  request-timeout: 2m'),
  },
  check(program, report) {
    const { name: component, flags } = program;
    for (const { name, at, value } of flags) {
      if (name.startsWith('-')) {
        const [bare = ''] = name.replace(/^-+/, '').split(/[= ]/);
        report({
          at,
          message: `The ${component} flag ${quote(bare)} is written with leading dashes`,
          help: `The installer adds two more, and ${component} exits with "bad flag syntax". Remove them.`,
          fix: name.endsWith(`-${bare}`) ? replaceWithin(at, name, bare, 'safe') : undefined,
        });
      }
      const prefixed =
        name === 'feature-gates'
          ? value?.value.split(',').find((item) => item.includes(':') && GATE.test(item))
          : undefined;
      const takesPrefix = TAKES_COMPONENT.includes(component);
      if (value && prefixed !== undefined)
        reporterIn(
          releaseOf(program),
          report,
          takesPrefix ? WITHOUT_COMPONENTS : EVERY_RELEASE,
        )({
          at: value,
          severity: takesPrefix ? 'error' : 'warning',
          message: `${quote(prefixed)} names a component, which ${takesPrefix ? `${component} takes only from Kubernetes ${WITHOUT_COMPONENTS.until}` : `${component} does not take`}`,
          help: 'It exits with "unrecognized feature gate". Write the name of the gate alone.',
          identity: `prefix ${prefixed}`,
        });
      const gate = name === 'feature-gates' ? value?.value.split(',').find((item) => !GATE.test(item)) : undefined;
      if (!value || gate === undefined) continue;
      report({
        at: value,
        message: `${quote(gate)} in the feature-gates of ${component} is not NAME=true or NAME=false`,
        help: `${component} exits with "missing bool value" or "invalid value". Write pairs with commas between them, such as A=true,B=false.`,
      });
    }
  },
});
