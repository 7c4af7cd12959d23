import { parseIniSettings, type Piece } from '../formats/ini/index.js';
import { folderOf, resolveInside } from '../core/paths.js';
import type { SourceFile } from '../core/source-file.js';

/** The group layers in Ansible's default order, weakest first, by the names that its `precedence` setting uses. */
const GROUP_LAYERS = [
  'all_inventory',
  'groups_inventory',
  'all_plugins_inventory',
  'all_plugins_play',
  'groups_plugins_inventory',
  'groups_plugins_play',
] as const;

/** What an `ansible.cfg` changes about reading inventories. Paths are from the root; those that leave it are dropped. */
export interface AnsibleSettings {
  /** Where the `ansible.cfg` lies. */
  readonly folder: string | undefined;
  /** The sources that apply when there is no `-i`. */
  readonly inventory: readonly string[];
  /** `inventory` also names a source outside the repository. */
  readonly inventoryElsewhere: boolean;
  readonly playbookFolder: string | undefined;
  readonly rolesPath: readonly string[];
  /** `roles_path` also names a folder outside the repository. */
  readonly rolesPathElsewhere: boolean;
  readonly toleratesMissingHandlers: boolean;
  /** No role's variables reach the rest of its play. */
  readonly privateRoleVariables: boolean;
  readonly mergesMappings: boolean;
  readonly groupNames: 'keep' | 'keep-silently' | 'replace';
  readonly ignoredEndings: readonly string[];
  /** The release decides which endings are ignored. */
  readonly hasDefaultEndings: boolean;
  readonly ignoredPatterns: readonly string[];
  readonly yamlExtensions: readonly string[];
  readonly rejectsDuplicateKeys: boolean;
  readonly precedence: readonly string[];
  readonly readsVariableFiles: boolean;
  /** Variables files are opened for groups without hosts too. */
  readonly readsVariablesAtStart: boolean;
  /** `NAME.sops.yml` sets variables for `NAME`, as with the community.sops plugin. */
  readonly readsSopsFiles: boolean;
  /** The inventory plugins that run, in order, without `ansible.builtin.`. */
  readonly plugins: readonly string[];
  /** `--list` keeps variables on their groups. */
  readonly exportsGroups: boolean;
}

const GROUP_NAMES = new Map<string, AnsibleSettings['groupNames']>([
  ['always', 'replace'],
  ['silently', 'replace'],
  ['ignore', 'keep-silently'],
]);
const IGNORED_ENDINGS = '.pyc .pyo .swp .bak ~ .rpm .md .txt .rst .orig .cfg .retry'.split(' ');

function unquoted(text: string): string {
  return /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text;
}

/** The settings of `file`, or Ansible's defaults if there is none. */
export function readSettings(file?: SourceFile, folder = file && folderOf(file.path)): AnsibleSettings {
  const sections = file ? parseIniSettings(file) : undefined;
  const option = (section: string, name: string): Piece | undefined => sections?.get(section)?.get(name);
  const text = (section: string, name: string): string => unquoted(option(section, name)?.text ?? '');
  const list = (section: string, name: string): string[] | undefined =>
    option(section, name)
      ?.text.split(',')
      .map((item) => unquoted(item.trim()).replace(/^ansible\.(?:builtin|legacy)\./, ''))
      .filter((item) => item !== '');
  const isOn = (section: string, name: string): boolean => /^(?:y|yes|on|1|true|t)$/i.test(text(section, name));
  const path = (relative: string): string | undefined =>
    relative === '' || relative.includes('$') ? undefined : resolveInside(folder ?? '', relative);
  const sources = (list('defaults', 'inventory') ?? []).map(path);
  const roleFolders = (text('defaults', 'roles_path').match(/[^:]+/g) ?? []).map((each) =>
    path(each.trim().replace(/^\$PWD\//, '')),
  );
  const varsPlugins = list('defaults', 'vars_plugins_enabled') ?? ['host_group_vars'];
  const endings = list('inventory', 'ignore_extensions') ?? list('defaults', 'inventory_ignore_extensions');
  return {
    folder,
    inventory: sources.filter((source) => source !== undefined),
    inventoryElsewhere: sources.includes(undefined),
    playbookFolder: path(text('defaults', 'playbook_dir')),
    rolesPath: roleFolders.filter((each) => each !== undefined),
    rolesPathElsewhere: roleFolders.includes(undefined),
    toleratesMissingHandlers:
      text('defaults', 'error_on_missing_handler') !== '' && !isOn('defaults', 'error_on_missing_handler'),
    privateRoleVariables: isOn('defaults', 'private_role_vars'),
    mergesMappings: text('defaults', 'hash_behaviour') === 'merge',
    groupNames: GROUP_NAMES.get(text('defaults', 'force_valid_group_names')) ?? 'keep',
    ignoredEndings: endings ?? IGNORED_ENDINGS,
    hasDefaultEndings: endings === undefined,
    ignoredPatterns: list('inventory', 'ignore_patterns') ?? list('defaults', 'inventory_ignore_patterns') ?? [],
    yamlExtensions: list('defaults', 'yaml_valid_extensions') ?? ['.yml', '.yaml', '.json'],
    rejectsDuplicateKeys: text('defaults', 'duplicate_dict_key') === 'error',
    precedence: list('defaults', 'precedence') ?? GROUP_LAYERS,
    readsVariableFiles: varsPlugins.includes('host_group_vars'),
    readsVariablesAtStart: text('defaults', 'run_vars_plugins') === 'start',
    readsSopsFiles: varsPlugins.includes('community.sops.sops'),
    plugins: list('inventory', 'enable_plugins') ?? ['host_list', 'script', 'auto', 'yaml', 'ini', 'toml'],
    exportsGroups: isOn('inventory', 'export'),
  };
}
