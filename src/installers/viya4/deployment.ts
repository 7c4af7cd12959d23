import type { Claim } from '../../ansible/discovery/registry.js';
import { withRunTime, type Inventory } from '../../ansible/index.js';
import { resolveValue, resolveVariable } from '../../ansible/templating/index.js';
import { childOf, folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { valueAt, type MapValue, type Value } from '../../core/value.js';
import { parseTfvars } from '../../formats/hcl/index.js';
import { problems, type Parsed } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { findFiles } from '../../repo/documents.js';
import { listChecked } from '../../repo/listing.js';
import { statedRelease } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { pairFiles, type WorkingFiles } from './pairing.js';
import { formatOf, mayBeSampleInventory } from './recognition.js';
import type { Format, Settings } from './settings.js';
import { upstreamFor, type Upstream } from './upstream.js';

export const INSTALLER = 'viya4';

/** One cluster's files, as far as they could be read. */
export interface Deployment {
  readonly variables: Settings | undefined;
  readonly tfvars: Settings | undefined;
  /** With ansible-vars.yaml as extra variables, which is how oss-k8s.sh passes it. */
  readonly inventory: Inventory | undefined;
  readonly claim: Claim | undefined;
  readonly upstream: Upstream | undefined;
}

const PARSERS: Record<Format, (file: SourceFile) => Parsed> = {
  ansible: (file) => parseYaml(file, 'ansible'),
  terraform: parseTfvars,
};
const KINDS: Record<Format, string> = { ansible: 'viya4-variables', terraform: 'Terraform variables' };
const LOADED_UNASKED = /^terraform\.tfvars(\.json)?$|\.auto\.tfvars(\.json)?$/;

function rootOf(file: SourceFile | undefined, format: Format, db: Db): MapValue | undefined {
  if (!file) return undefined;
  const parsed = PARSERS[format](file);
  listChecked(db, file.path, KINDS[format]);
  for (const problem of parsed.problems) db.note(problems, problem);
  const [root] = parsed.documents;
  return parsed.problems.length === 0 && root?.kind === 'map' ? root : undefined;
}

function inOtherTfvars(db: Db, path: string): Settings['elsewhere'] {
  const folder = folderOf(path);
  const others = db
    .list(folder)
    .filter((name) => LOADED_UNASKED.test(name) && childOf(folder, name) !== path)
    .flatMap((name) => db.read(childOf(folder, name)) ?? [])
    .flatMap((file) => parseTfvars(file).documents);
  return (name) => others.map((root) => valueAt(root, name)).findLast(Boolean);
}

function readDeployment(files: WorkingFiles, db: Db): Deployment {
  const path = (files.variables ?? files.tfvars ?? files.inventory)?.path ?? '';
  const upstream = upstreamFor(db, path);
  const extraVars = rootOf(files.variables, 'ansible', db);
  const tfvars = rootOf(files.tfvars, 'terraform', db);
  const inventory =
    files.inventory && extraVars ? withRunTime(files.inventory, { extraVars: [extraVars] }) : files.inventory;
  const host = inventory?.hostsOf('k8s_control_plane')[0];

  function settingsOf(format: Format, resolved: Value, elsewhere: Settings['elsewhere']): Settings | undefined {
    const root = withUnknowns(resolved);
    if (root.kind !== 'map') return undefined;
    const [first] = root.entries.values();
    const release = statedRelease(db, INSTALLER, root.file.path)?.version;
    return { format, root, at: first?.key ?? root, upstream, release, elsewhere };
  }

  const inInventory: Settings['elsewhere'] = (name) => {
    if (!inventory || !host) return undefined;
    const hidden = inventory.hasHiddenVariables(host)
      ? ({ ...host.at, kind: 'unknown', reason: 'vault' } as const)
      : undefined;
    return resolveVariable(inventory, host, name) ?? hidden;
  };
  return {
    variables:
      extraVars &&
      settingsOf('ansible', inventory && host ? resolveValue(inventory, host, extraVars) : extraVars, inInventory),
    tfvars: tfvars && settingsOf('terraform', tfvars, inOtherTfvars(db, tfvars.file.path)),
    inventory,
    claim: files.inventory && inventory && { inventory: files.inventory, asInstallerSeesIt: inventory },
    upstream,
  };
}

export const deployments = defineQuery('viya4 deployments', (db) => {
  const files = findFiles(db, (file) => formatOf(file) !== undefined);
  return pairFiles(files, db).map((paired) => readDeployment(paired, db));
});

export const settingsFiles = defineQuery('viya4 settings', (db) =>
  db.get(deployments).flatMap(({ variables, tfvars }) => [variables, tfvars].filter((each) => each !== undefined)),
);

export const sampleInventories = defineQuery('viya4 sample inventories', (db) => {
  const samples = findFiles(db, mayBeSampleInventory);
  for (const { path } of samples) listChecked(db, path, 'inventory');
  return samples;
});
