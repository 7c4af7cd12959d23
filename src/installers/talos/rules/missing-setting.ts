import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, textAt } from '../../../core/settings.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, itemsAt, type Value } from '../../../core/value.js';
import { compareMinors } from '../../../core/version.js';
import { listOf } from '../../../core/wording.js';
import { valuesAt } from '../config/config.js';
import { edited, talconfigWith } from '../example.js';
import { projects } from '../projects.js';

/** A part of a whole configuration, and the settings of which it needs one. */
const NEEDS: readonly (readonly [path: string, anyOf: string])[] = [
  ['cluster.inlineManifests.*', 'name'],
  ['HostnameConfig', 'hostname auto'],
  ['Layer2VIPConfig', 'link'],
  ['LinkConfig', 'name'],
  ['NetworkRuleConfig', 'portSelector.ports'],
  ['UserVolumeConfig', 'name'],
];
const OF_PARTITION = ['provisioning.diskSelector.match', 'provisioning.minSize provisioning.maxSize'];

/** A typo of the key is reported as that. */
function lacks(owner: Value, anyOf: readonly string[]): boolean {
  return (
    owner.kind === 'map' &&
    anyOf.every((path) => isUnsetAt(owner, ...path.split('.'))) &&
    ![...entriesAt(owner).keys()].some((key) => didYouMean(key, anyOf))
  );
}

export default defineRule({
  id: 'talos/missing-setting',
  on: projects,
  severity: 'error',
  summary: 'A whole configuration, a talconfig and a TOPF file have the settings that they need.',
  example: { wrong: edited(talconfigWith(), '21, installDisk: /dev/sda', '21'), right: talconfigWith() },
  check({ machines, toolFile, release }, report) {
    const demand = (owner: Value, what: string, anyOf: readonly string[], help: string, severity?: 'warning'): void => {
      const message = `${what} has no ${listOf(anyOf, 'or')}`;
      const name = textAt(owner, 'name') ?? textAt(owner, 'hostname') ?? textAt(owner, 'host');
      if (lacks(owner, anyOf))
        report({
          at: name ?? keyNear(owner),
          message,
          help,
          severity,
          identity: `${name?.value ?? what} ${anyOf.join()}`,
        });
    };
    if (toolFile) {
      const { tool, root, required, requiredOfNodes } = toolFile;
      const help = `${tool} makes no configuration without it.`;
      for (const anyOf of required) demand(root, 'The file', anyOf, help);
      // Only a talhelper that demands it knows Talos 1.14. An older one takes Talos's default.
      if (tool === 'talhelper' && compareMinors(release?.version ?? '1.13', '1.13') >= 0)
        demand(
          root,
          'The file',
          ['kubernetesVersion'],
          'Since May 2026, talhelper makes no configuration without it.',
          compareMinors(release?.version ?? '1.13', '1.14') >= 0 ? undefined : 'warning',
        );
      for (const node of itemsAt(root, 'nodes'))
        for (const anyOf of requiredOfNodes) demand(node, 'The node', anyOf, help);
    }
    for (const { config } of machines.filter(({ isWhole }) => isWhole)) {
      const help = 'Talos refuses the configuration.';
      for (const [path, anyOf] of NEEDS)
        for (const owner of valuesAt(config, path))
          demand(owner, path.replace(/(.*)\.\*$/, 'An item of $1'), anyOf.split(' '), help);
      for (const volume of valuesAt(config, 'UserVolumeConfig'))
        if (isUnsetAt(volume, 'volumeType') || textAt(volume, 'volumeType')?.value === 'partition')
          for (const anyOf of OF_PARTITION) demand(volume, 'The volume', anyOf.split(' '), help);
      for (const install of valuesAt(config, 'machine.install'))
        demand(
          install,
          'machine.install',
          ['disk', 'diskSelector'],
          'On bare metal Talos refuses it ("either install disk or diskSelector should be defined"), unless it is already installed.',
          'warning',
        );
    }
  },
});
