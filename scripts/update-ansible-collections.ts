// Rewrites src/ansible/builtins/data/ansible-collections.json from `ansible-doc`. Give the folder in which the
// `ansible` package, with its collections, is installed. Only names are kept.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { parse } from 'yaml';

interface Option {
  readonly aliases?: readonly string[];
  readonly choices?: readonly unknown[] | Record<string, unknown>;
  readonly required?: boolean;
  readonly type?: string;
}
type Docs = Record<string, { readonly doc: { readonly options?: Record<string, Option> | null } }>;
interface Routing {
  readonly plugin_routing?: Record<string, object | undefined>;
}

/** The modules whose arguments are kept. */
const WANTED: Readonly<Record<string, RegExp>> = {
  'ansible.posix': /./,
  'community.crypto': /^(?:openss[hl]_(?:keypair|privatekey|csr|dhparam)|x509_certificate|luks_device)$/,
  'community.docker': /^docker_(?:compose_v2|container(?:_exec|_info)?|image|login|network|prune|volume)$/,
  'community.general':
    /^(?:alternatives|apache2_module|apk|archive|capabilities|cronvar|dconf|filesystem|flatpak\w*|gem|git_config|homebrew(?:_cask|_tap)?|htpasswd|ini_file|locale_gen|lv[go]l?|make|modprobe|nmcli|npm|openbsd_pkg|pacman|pam_limits|parted|pipx|pkgng|sefcontext|seport|slack|snap|sudoers|supervisorctl|sysrc|timezone|ufw|xml|zfs|zypper)$/,
  'community.mysql': /^mysql_(?:db|query|user)$/,
  'community.postgresql': /^postgresql_(?:db|ext|pg_hba|privs|query|user)$/,
  'containers.podman': /^podman_(?:container|image|network|pod|secret|volume)$/,
  'kubernetes.core': /^(?:helm|helm_repository|k8s|k8s_info)$/,
};

const target = join(import.meta.dirname, '../src/ansible/builtins/data/ansible-collections.json');
const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error('Give the folder in which ansible is installed.');
const ansibleDoc = (...flags: readonly string[]): string =>
  execFileSync(join(folder, 'bin/ansible-doc'), flags, { encoding: 'utf8', maxBuffer: 1e8, stdio: 'pipe' });
const home = join(/module location = (.*)/.exec(ansibleDoc('--version'))?.[1] ?? '', '../ansible_collections');

const table: Record<string, Record<string, Record<string, string>>> = {};
function add(section: string, owner: string, names: readonly string[]): void {
  const words = [...new Set(names)].sort().map((name) => name.replaceAll(' ', '%20'));
  if (words.length > 0) (table[section] ??= {})[owner] = { '..': words.join(' ') };
}

const documented = Object.entries(WANTED).flatMap(([collection, wanted]) => {
  const root = join(home, ...collection.split('.'));
  const files = readdirSync(join(root, 'plugins/modules')).filter((name) => /^[a-z]\w*\.py$/.test(name));
  const modules = files.map((name) => basename(name, '.py'));
  const { plugin_routing: routing } = parse(readFileSync(join(root, 'meta/runtime.yml'), 'utf8')) as Routing;
  add('plugins', collection, modules);
  add('moved', collection, Object.keys({ ...routing?.modules, ...routing?.action }));
  return modules.filter((name) => wanted.test(name)).map((name) => `${collection}.${name}`);
});

for (const [module, { doc }] of Object.entries(JSON.parse(ansibleDoc('-j', ...documented)) as Docs)) {
  const options = Object.entries(doc.options ?? {}).map(([name, option]) => ({
    ...option,
    name,
    spellings: [name, ...(option.aliases ?? [])],
  }));
  const [switches, required] = [options.filter(({ type }) => type === 'bool'), options.filter((each) => each.required)];
  add(
    'arguments',
    module,
    options.flatMap(({ spellings }) => spellings),
  );
  add(
    'switches',
    module,
    switches.flatMap(({ spellings }) => spellings),
  );
  add(
    'required',
    module,
    required.map(({ spellings }) => spellings.join('|')),
  );
  for (const { name, choices = [], type } of options)
    if (type !== 'bool')
      add('choices', `${module}.${name}`, (Array.isArray(choices) ? choices : Object.keys(choices)).map(String));
}
writeFileSync(target, await format(JSON.stringify(table), { ...(await resolveConfig(target)), filepath: target }));
