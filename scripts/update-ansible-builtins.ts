// Rewrites src/ansible/builtins/data/ansible-builtins.json from `ansible-doc`. Give the folder in which each release of
// ansible-core is installed, oldest first. Only names are kept.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
  readonly plugin_routing: Record<string, Record<string, { readonly redirect?: string }> | undefined>;
}

const target = join(import.meta.dirname, '../src/ansible/builtins/data/ansible-builtins.json');
const shortName = (name: string): string => name.replace('ansible.builtin.', '');

function read(folder: string): { minor: number; facts: ReadonlySet<string> } {
  const run = (program: string, ...flags: readonly string[]): string =>
    execFileSync(join(folder, 'bin', program), flags, { encoding: 'utf8', maxBuffer: 1e8, stdio: 'pipe' });
  const doc = (type: string, ...flags: readonly string[]): object =>
    JSON.parse(run('ansible-doc', '-t', type, '-j', ...flags)) as object;
  const names = (type: string): string[] =>
    Object.keys(doc(type, '-l', 'ansible.builtin')).filter((name) => !name.includes('._'));
  const about = run('ansible-doc', '--version');
  const home = /module location = (.*)/.exec(about)?.[1] ?? '';
  const routing = parse(readFileSync(join(home, 'config/ansible_builtin_runtime.yml'), 'utf8'), {
    uniqueKeys: false,
  }) as Routing;
  const moved = (type: string): string[] =>
    Object.entries(routing.plugin_routing[type] ?? {}).flatMap(([name, { redirect }]) => (redirect ? name : []));
  const jinja = (kind: string): string[] =>
    run('python', '-c', `import jinja2.defaults as d; print(*d.DEFAULT_${kind})`).trim().split(' ');
  const keywords = (module: string, type: string): string[] =>
    run(
      'python',
      '-c',
      `from ansible.playbook.${module} import ${type} as c; print(*(n for n, a in c.fattributes.items()))`,
    )
      .trim()
      .split(' ');

  // Each fact is a path, such as "arguments copy dest".
  const facts = Object.entries(doc('module', ...names('module')) as Docs).flatMap(([fullName, { doc: module }]) => {
    const name = shortName(fullName);
    const options = Object.entries(module.options ?? {}).flatMap(([option, { aliases = [], choices, ...rest }]) => {
      const spellings = [option, ...aliases];
      const allowed = (Array.isArray(choices) ? choices : Object.keys(choices ?? {})).map(String);
      return [
        ...spellings.map((each) => `arguments ${name} ${each}`),
        ...(rest.required ? [`required ${name} ${spellings.join('|')}`] : []),
        ...(rest.type === 'bool' ? spellings.map((each) => `switches ${name} ${each}`) : []),
        ...(rest.type === 'bool' ? [] : allowed).map((choice) => `choices ${name}.${option} ${choice}`),
      ];
    });
    return [`plugins module ${name}`, ...options];
  });
  const lists = {
    'plugins filter': [...names('filter'), ...jinja('FILTERS')],
    'plugins test': [...names('test'), ...jinja('TESTS')],
    'plugins lookup': names('lookup'),
    'moved module': [...moved('modules'), ...moved('action')],
    'moved filter': moved('filter'),
    'moved test': moved('test'),
    'moved lookup': moved('lookup'),
    'keywords play': keywords('play', 'Play'),
    'keywords block': keywords('block', 'Block'),
    'keywords task': keywords('task', 'Task'),
    'keywords role': keywords('role.include', 'RoleInclude'),
  };
  const listed = Object.entries(lists).flatMap(([path, items]) => items.map((item) => `${path} ${shortName(item)}`));
  return { minor: Number(/core 2\.(\d+)/.exec(about)?.[1]), facts: new Set([...facts, ...listed]) };
}

const releases = process.argv.slice(2).map(read);
if (releases.length === 0) throw new Error('Give the folder of each release, oldest first.');

/** "since..until". A release between two that were read counts as having the name. */
function windowOf(fact: string): string {
  const before = releases[releases.findIndex(({ facts }) => facts.has(fact)) - 1];
  const after = releases[releases.findLastIndex(({ facts }) => facts.has(fact)) + 1];
  return `${before ? `2.${before.minor + 1}` : ''}..${after ? `2.${after.minor}` : ''}`;
}

const table: Record<string, Record<string, Record<string, string>>> = {};
for (const fact of [...new Set(releases.flatMap(({ facts }) => [...facts]))].sort()) {
  const [section = '', owner = '', ...words] = fact.split(' ');
  const byWindow = ((table[section] ??= {})[owner] ??= {});
  const window = windowOf(fact);
  byWindow[window] = [byWindow[window] ?? [], words.join('%20')].flat().join(' ');
}
writeFileSync(target, await format(JSON.stringify(table), { ...(await resolveConfig(target)), filepath: target }));
