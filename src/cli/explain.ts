import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { effectiveInventories, rejectedInventories } from '../ansible/discovery/registry.js';
import type { Inventory } from '../ansible/index.js';
import { explainedNodes } from '../cluster/explained-nodes.js';
import { isWithin } from '../core/paths.js';
import { UsageError } from '../core/usage-error.js';
import { quote } from '../core/wording.js';
import { analyseHead } from '../engine/check.js';
import { suggestion } from '../engine/config/mistake.js';
import { printJson } from '../report/json.js';
import { oneOf } from './choice.js';
import { explanationText } from './explanation-text.js';
import { explain } from '../engine/explain/explanation.js';
import { formatRejection } from './inventory.js';
import { findRoot, fromRoot } from './locations.js';
import { explainNode } from '../engine/explain/node-explanation.js';

export const help = `Shows a host's effective value, where it is set, and each definition that it overrides.
For a group, it shows each value that its hosts have, and which hosts have it.

Usage:
  cluster-preflight explain HOST [VARIABLE]
  cluster-preflight explain GROUP [VARIABLE]
  cluster-preflight explain NODE [PATH]

It looks in every inventory of the repository, and includes what a known installer adds: its groups and defaults.
For a node that is configured by patches, it shows the settings at a dotted path, and each patch that they beat.

Options:
  -i, --inventory PATH       Only inventories at or under this path, or the declared cluster of this name; repeatable
  --config FILE              Use instead of .cluster-preflight.yml
  --format FORMAT            text (default) or json
  --show-secrets             Do not mask passwords, keys and tokens

Examples:
  cluster-preflight explain node1
  cluster-preflight explain node1 kube_version -i inventory/prod
  cluster-preflight explain kube_node kube_version --format json

Exit codes: 0 explained, 1 the variable is not set or Ansible would reject the inventory, 2 the command could not run.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      inventory: { type: 'string', short: 'i', multiple: true, default: [] },
      config: { type: 'string' },
      format: { type: 'string', default: 'text' },
      'show-secrets': { type: 'boolean', default: false },
    },
  });
  const format = oneOf('format', values.format, ['text', 'json']);
  const [subject, variable, ...rest] = positionals;
  if (subject === undefined || rest.length > 0)
    throw new UsageError('Give a host or a group, and at most one variable.');
  const typedPaths = values.inventory.filter((path) => existsSync(path));
  const root = findRoot(typedPaths);
  const paths = typedPaths.map((path) => fromRoot(root, path));
  const config = values.config === undefined ? undefined : fromRoot(root, values.config);
  const isWanted = ({ name, files }: Pick<Inventory, 'name' | 'files'>): boolean =>
    values.inventory.length === 0 ||
    values.inventory.includes(name) ||
    paths.some((path) => [...files].some((file) => isWithin(file, path)));
  const db = await analyseHead({ root, paths, config });
  const views = [...db.get(effectiveInventories), ...db.get(rejectedInventories)].filter(isWanted);

  const accepted = views.filter(({ rejected }) => !rejected);
  const nodes = db
    .get(explainedNodes)
    .filter(({ cluster, at }) => isWanted({ name: cluster, files: new Set([at.file.path]) }));
  const found = [
    ...accepted.flatMap((inventory) => explain(db, inventory, subject, variable, values['show-secrets']) ?? []),
    ...nodes.filter(({ name }) => name === subject).map((node) => explainNode(node, variable, values['show-secrets'])),
  ];
  // A broken inventory may not have got as far as the host.
  const broken = views.filter(
    ({ rejected, hosts, groups }) => rejected && (hosts.has(subject) || groups.has(subject) || found.length === 0),
  );
  for (const inventory of broken) process.stderr.write(formatRejection(inventory));
  if (found.length + broken.length === 0) {
    const meant = suggestion(subject, [
      ...accepted.flatMap(({ hosts, groups }) => [...hosts.keys(), ...groups.keys()]),
      ...nodes.map(({ name }) => name),
    ]);
    if (nodes.length > 0) throw new UsageError(`There is no host, group or node ${quote(subject)}.${meant}`);
    throw new UsageError(
      views.length === 0 ? 'No inventory was found.' : `No inventory has the host or group ${quote(subject)}.${meant}`,
    );
  }
  process.stdout.write(format === 'json' ? printJson({ version: 1, explanations: found }) : explanationText(found));
  const isSet = found.some(
    ({ variables }) => variable === undefined || variables.some(({ set, inPlays }) => set ?? inPlays),
  );
  return isSet && broken.length === 0 ? 0 : 1;
}
