import { parseArgs } from 'node:util';
import { UsageError } from '../core/usage-error.js';
import { planUpgrade } from '../engine/upgrade/index.js';
import { printJson } from '../report/json.js';
import { formatUpgrade } from '../report/upgrade.js';
import { oneOf } from './choice.js';
import { findRoot, fromRoot } from './locations.js';

export const help = `Lists the releases that an upgrade passes through, and what to edit at each. It changes no file.

Usage:
  cluster-preflight plan-upgrade [CLUSTER] --to INSTALLER@VERSION

CLUSTER is a name from fleet-report, or a path from the root. Leave it out if the installer has only one.

Options:
  --to INSTALLER@VERSION     The release to reach
  --from VERSION             The release that runs today, if the files do not show it
  --format FORMAT            text (default), json or markdown
  --config FILE              Use instead of .cluster-preflight.yml

Examples:
  cluster-preflight plan-upgrade prod --to kubespray@2.31.0
  cluster-preflight plan-upgrade --to k3s@1.35 --format markdown

Exit codes: 0 printed, 2 no plan could be made.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      to: { type: 'string' },
      from: { type: 'string' },
      format: { type: 'string', default: 'text' },
      config: { type: 'string' },
    },
  });
  const format = oneOf('format', values.format, ['text', 'json', 'markdown']);
  const { to, from } = values;
  if (to === undefined) throw new UsageError('plan-upgrade needs --to INSTALLER@VERSION. See --help.');
  if (positionals.length > 1) throw new UsageError('plan-upgrade takes one cluster at a time.');
  const root = findRoot([]);
  const config = values.config === undefined ? undefined : fromRoot(root, values.config);
  const plan = await planUpgrade({ root, config, cluster: positionals[0], to, from });
  process.stdout.write(format === 'json' ? printJson({ version: 1, ...plan }) : formatUpgrade(plan, format));
  return 0;
}
