import { groupBy } from '../../../core/collections.js';
import { mapValue, stringValue } from '../../../core/make-value.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { lastKeyOf, textsOf, valuesAt } from '../config/config.js';
import { patchWith, talconfigFor } from '../example.js';
import { isGenerated } from '../machine.js';
import { machines } from '../projects.js';
import { refused } from './wording.js';

const EXEMPTIONS = 'configuration.exemptions.namespaces';
const SLOTS = refused('slot is already in use');

/** A list, the path to what tells its items apart, and what happens. */
const UNIQUE: readonly (readonly [lists: string, key: string, symptom: string])[] = [
  ['cluster.inlineManifests', '*.name', refused('inline manifest name is duplicate')],
  ['machine.install.extensions', '*.image', refused('duplicate system extension')],
  [
    'machine.systemDiskEncryption.*.keys VolumeConfig.encryption.keys UserVolumeConfig.encryption.keys',
    '*.slot',
    SLOTS,
  ],
  [
    `cluster.apiServer.admissionControl.*.${EXEMPTIONS} KubeAdmissionControlConfig.${EXEMPTIONS}`,
    '*',
    'talosctl validate passes it, and kube-apiserver then exits with "PodSecurity invalid: Duplicate value".',
  ],
];

function exempting(namespaces: string): ExampleFiles {
  const plugin = [
    '      - name: PodSecurity',
    '        configuration:',
    `          exemptions: { namespaces: [${namespaces}] }`,
  ];
  return patchWith('cluster:', '  apiServer:', '    admissionControl:', ...plugin);
}

export default defineRule({
  id: 'talos/repeated-item',
  on: machines,
  severity: 'error',
  summary: 'A list whose items must differ has none twice, once the patches have added theirs.',
  example: {
    given: talconfigFor('controlPlane'),
    wrong: exempting('kube-system, storage'),
    right: exempting('storage'),
  },
  check(machine, report) {
    for (const [paths, key, symptom] of UNIQUE) {
      if (machine.role === 'worker' && paths.includes('apiServer')) continue;
      for (const list of valuesAt(machine.config, ...paths.split(' '))) {
        const texts = textsOf([mapValue(list, [[stringValue(list, 'list'), list]])], `list.${key}`);
        for (const [value, [first, second]] of groupBy(texts, (text) => text.value)) {
          const isBuiltIn = isGenerated(machine, first.at);
          if (!second || (isBuiltIn && !machine.isWhole)) continue;
          report({
            at: second,
            message: `${quote(value)} is in ${lastKeyOf(paths)} twice${isBuiltIn ? ': the generated configuration has it already' : ''}`,
            help: `${symptom} A patch adds to a list, and does not replace it.`,
            related: isBuiltIn ? [] : [{ at: first, message: 'the first' }],
            identity: `${lastKeyOf(paths)} ${value}`,
          });
        }
      }
    }
  },
});
