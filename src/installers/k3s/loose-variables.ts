import type { RoleRun } from '../../ansible/playbooks/role-runs.js';
import { UNKNOWN, written, type Fact } from '../../core/fact.js';
import { nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { walk, type Entry, type Value } from '../../core/value.js';
import { keyText } from '../../formats/building.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { listChecked } from '../../repo/listing.js';
import type { Db } from '../../workspace/query.js';
import { withoutChannel } from './asked-version.js';
import { roleNamed } from './node-files.js';
import { configure, type NodeConfig } from './node.js';
import { ownRoles } from './own-roles.js';
import type { OptionSource } from './playbooks.js';
import { optionsOf, type Product } from './product.js';
import { releaseOf } from './releases.js';
import { readSource } from './variables.js';

/** Roles of the owner's name their variables freely. */
const NAMES = {
  k3s: /^ {0,40}(k3s_\w{0,40}(server|agent|config|options|args)\w{0,40}|(server|agent)_config_yaml):/m,
  rke2: /^ {0,40}(\w{0,20}rke2_\w{0,40}(server|agent|config|options)\w{0,40}):/m,
};

export function holdsOptionVariables(file: SourceFile, { name }: Product): boolean {
  return (
    !file.derivation &&
    /\.ya?ml$/.test(file.path) &&
    (file.text.includes(`${name}_`) || file.text.includes('_config_yaml')) &&
    NAMES[name].test(file.text)
  );
}

function guessSource(variable: string, value: Value): OptionSource {
  const isCommandLine = value.kind === 'string' && /^\s*(server |agent )?--\w/.test(value.value);
  // Such a variable may well serve both kinds of node, whatever it is called.
  const role = roleNamed(variable) === 'server' ? 'server' : undefined;
  return { variable, form: isCommandLine ? 'arguments' : 'yaml', role };
}

/** The version that a file gives the roles, if it gives one only. */
function versionAmong(entries: readonly Entry[], product: Product): Fact<string> {
  const names = [...product.playbooks, ownRoles(product)].map(({ versionVariable }) => versionVariable);
  const [only, other] = entries.filter(({ key }) => names.includes(keyText(key)));
  return only?.value.kind === 'string' && !other ? written(keyText(only.key), only.value.value, only.value) : UNKNOWN;
}

function readEntry(entry: Entry, version: Fact<string>, product: Product, db: Db): NodeConfig | undefined {
  const variable = keyText(entry.key);
  if (!NAMES[product.name].test(`${variable}:`)) return undefined;
  const published = product.playbooks.flatMap(({ sources }) => sources).find((each) => each.variable === variable);
  // A variable for one option tells nothing by its content, and a role's argument specification has the same name.
  if (typeof published?.form === 'object') return undefined;
  const isPublished = published !== undefined;
  const source = published ?? guessSource(variable, entry.value);
  // Without an inventory, text in a variable of this name may be another product's, and no YAML mapping.
  const mayBeForeign = !entry.key.file.text.includes(product.name);
  const { options } = readSource(source, entry.value, product, isPublished && !mayBeForeign ? db : undefined);
  const known = options.filter(({ name }) => optionsOf(product.validator).has(name.replaceAll('_', '-')));
  const isTelling = known.some(({ name }) => name.includes('-') || name === 'disable' || name === 'cni');
  // The owner's role may turn underscores into hyphens, or take keys of its own.
  const isVerbatim = isPublished || options.every(({ name }) => !/[_A-Z]/.test(name));
  if (!isTelling || !isVerbatim || known.length * 2 < options.length) return undefined;
  return configure({
    product,
    productCertain: true,
    name: nameOf(entry.key.file.path),
    at: entry.key,
    role: source.role,
    roleCertain: false,
    options,
    complete: false,
    managed: true,
    version: withoutChannel(version),
    release: releaseOf(product, version, entry.key.file.path, db),
  });
}

/** The single options that a play gives a published role, where no inventory shows its hosts. */
export function readRunAlone({ role, vars, playbook }: RoleRun, product: Product, db: Db): NodeConfig[] {
  const playbooks = product.playbooks.find(({ renames }) => renames?.requirement.test(role.value));
  const entries = new Map(vars.flatMap((map) => [...map.entries]));
  const options = (playbooks?.sources ?? []).flatMap((source) => {
    const value = typeof source.form === 'object' && source.role !== 'agent' && entries.get(source.variable)?.value;
    return value ? readSource(source, value, product).options : [];
  });
  if (!options[0]) return [];
  listChecked(db, playbook.path, `${product.title} variables`);
  const version = versionAmong([...entries.values()], product);
  return [
    configure({
      product,
      productCertain: true,
      name: nameOf(playbook.path),
      at: options[0].at,
      role: undefined,
      roleCertain: false,
      options,
      complete: false,
      managed: true,
      version: withoutChannel(version),
      release: releaseOf(product, version, playbook.path, db),
    }),
  ];
}

/** Options in a playbook, a role or variables that no host is known for. Each variable is judged alone. */
export function readLooseVariables(
  file: SourceFile,
  alreadyRead: ReadonlySet<Value>,
  product: Product,
  db: Db,
): NodeConfig[] {
  const entries: Entry[] = [];
  for (const document of parseYaml(file, 'ansible').documents) {
    walk(document, (value, entry) => {
      if (entry?.value === value) entries.push(entry);
    });
  }
  const version = versionAmong(entries, product);
  const nodes = entries
    .filter(({ value }) => !alreadyRead.has(value))
    .flatMap((entry) => readEntry(entry, version, product, db) ?? []);
  if (nodes.length > 0) listChecked(db, file.path, `${product.title} variables`);
  return nodes;
}
