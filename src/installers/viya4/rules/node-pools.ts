import { judgedBy } from '../../../core/closed-list.js';
import { releaseOf } from '../release.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, isEmpty } from '../../../core/value.js';
import { count, listOf, quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { nodePools, tfvarsWith } from '../examples.js';
import { CONTROL_PLANE } from '../machines.js';
import { variableOf } from '../settings.js';

const REQUIRED = [CONTROL_PLANE, 'system'];
const FEWEST = 3;

export default defineRule({
  id: 'viya4/node-pools',
  on: settingsFiles,
  severity: 'error',
  summary: 'There are node pools called control_plane and system, and at least one more.',
  supersedes: ['cluster/no-control-plane', 'viya4/misspelt-setting', 'terraform/undeclared-variable'],
  example: { wrong: tfvarsWith({ node_pools: nodePools({ system: undefined }) }), right: tfvarsWith() },
  check(settings, report) {
    const value = variableOf(settings, 'node_pools');
    if (settings.format !== 'terraform' || (value?.kind !== 'map' && !isEmpty(value))) return;
    const pools = entriesAt(value);
    const missing = REQUIRED.filter((name) => !pools.has(name));
    if (missing.length === 0 && pools.size >= FEWEST) return;
    const [written, wanted] = value ? [pools, missing] : [settings.root.entries, ['node_pools']];
    const misspelt = [...written].find(([name]) => didYouMean(name, wanted) !== undefined)?.[1].key;
    const fault =
      missing.length > 0
        ? `has no pool called ${listOf(missing.map(quote), 'or')}`
        : `has only ${count(pools.size, 'pool')}`;
    report(
      judgedBy(releaseOf(settings), {
        at: misspelt ?? settings.root.entries.get('node_pools')?.key ?? value ?? settings.at,
        message: `"node_pools" ${value ? fault : 'is not set'}`,
        help: 'Terraform stops with "You must have at least one control_plane node, one system node, and one other node". Define those three pools.',
      }),
    );
  },
});
