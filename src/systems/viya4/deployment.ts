import { withRunTime, type Inventory } from '../../ansible/index.js';
import { resolveValue, resolveVariable } from '../../ansible/templating/index.js';
import { defineSubject } from '../../finding/subject.js';
import { parseTfvars } from '../../formats/hcl/index.js';
import { problems, type Parsed } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { childOf, folderOf } from '../../source/paths.js';
import type { SourceFile } from '../../source/source-file.js';
import { withUnknowns } from '../../source/unknowns.js';
import { valueAt, type MapValue, type Value } from '../../source/value.js';
import { claimInventory } from '../ansible/index.js';
import type { Context } from '../system.js';
import type { WorkingFiles } from './pairing.js';
import { settingsFiles, type Format, type Settings } from './settings.js';
import { upstreamFor, type Upstream } from './upstream.js';

export const INSTALLER = 'viya4';

/** One cluster's files, as far as they could be read. */
export interface Deployment {
  readonly variables: Settings | undefined;
  readonly tfvars: Settings | undefined;
  /** With ansible-vars.yaml as extra variables, which is how oss-k8s.sh passes it. */
  readonly inventory: Inventory | undefined;
  readonly upstream: Upstream | undefined;
}

export const deployments = defineSubject<Deployment>('viya4 deployments');

const PARSERS: Record<Format, (file: SourceFile) => Parsed> = {
  ansible: (file) => parseYaml(file, 'ansible'),
  terraform: parseTfvars,
};
const KINDS: Record<Format, string> = { ansible: 'viya4-variables', terraform: 'Terraform variables' };
const LOADED_UNASKED = /^terraform\.tfvars(\.json)?$|\.auto\.tfvars(\.json)?$/;

function rootOf(file: SourceFile | undefined, format: Format, context: Context): MapValue | undefined {
  if (!file) return undefined;
  const parsed = PARSERS[format](file);
  context.checked(file.path, KINDS[format]);
  for (const problem of parsed.problems) context.add(problems, problem);
  const [root] = parsed.documents;
  return parsed.problems.length === 0 && root?.kind === 'map' ? root : undefined;
}

function inOtherTfvars({ workspace }: Context, path: string): Settings['elsewhere'] {
  const folder = folderOf(path);
  const others = workspace
    .list(folder)
    .filter((name) => LOADED_UNASKED.test(name) && childOf(folder, name) !== path)
    .flatMap((name) => workspace.read(childOf(folder, name)) ?? [])
    .flatMap((file) => parseTfvars(file).documents);
  return (name) => others.map((root) => valueAt(root, name)).findLast(Boolean);
}

export function readDeployment(files: WorkingFiles, context: Context): Deployment {
  const path = (files.variables ?? files.tfvars ?? files.inventory)?.path ?? '';
  const upstream = upstreamFor(context.workspace, path);
  const extraVars = rootOf(files.variables, 'ansible', context);
  const tfvars = rootOf(files.tfvars, 'terraform', context);
  const inventory =
    files.inventory && extraVars ? withRunTime(files.inventory, { extraVars: [extraVars] }) : files.inventory;
  if (files.inventory) claimInventory(context, files.inventory, inventory);
  const host = inventory?.hostsOf('k8s_control_plane')[0];

  function addSettings(format: Format, resolved: Value, elsewhere: Settings['elsewhere']): Settings | undefined {
    const root = withUnknowns(resolved);
    if (root.kind !== 'map') return undefined;
    const [first] = root.entries.values();
    const release = context.statedRelease(INSTALLER, root.file.path)?.version;
    const settings: Settings = { format, root, at: first?.key ?? root, upstream, release, elsewhere };
    context.add(settingsFiles, settings);
    return settings;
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
      addSettings('ansible', inventory && host ? resolveValue(inventory, host, extraVars) : extraVars, inInventory),
    tfvars: tfvars && addSettings('terraform', tfvars, inOtherTfvars(context, tfvars.file.path)),
    inventory,
    upstream,
  };
}
