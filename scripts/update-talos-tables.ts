// Writes src/installers/talos/data from a clone of siderolabs/talos: tsx scripts/update-talos-tables.ts CLONE
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TalosRelease } from '../src/installers/talos/releases.js';
import type { Shape } from '../src/installers/talos/shapes.js';
import { kindsIn } from './talos-tables/go-types.js';

const OLDEST_MINOR = 5;
const [clone] = process.argv.slice(2);
if (clone === undefined) throw new Error('Give the path of a clone of siderolabs/talos.');

const git = (...args: string[]): string =>
  execFileSync('git', ['-C', clone, '-c', 'versionsort.suffix=-', ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });

/** The last tag of each minor release, oldest first. */
const tags = new Map(
  git('tag', '--list', 'v1.*', '--sort=version:refname')
    .split('\n')
    .filter((tag) => Number(tag.split('.')[1]) >= OLDEST_MINOR && !tag.includes('alpha'))
    .map((tag) => [`1.${tag.split('.')[1] ?? ''}`, tag]),
);

function sourcesAt(tag: string): Map<string, string> {
  const paths = ['pkg/machinery/config/types/*.go', ':!*_test.go', ':!*_doc.go', ':!*generated*'];
  const sources = new Map<string, string>();
  for (const line of git('grep', '--null', '-e', '', tag, '--', ...paths).split('\n')) {
    const [path = '', text = ''] = line.split('\0');
    sources.set(path, `${sources.get(path) ?? ''}${text}\n`);
  }
  return sources;
}

/** What earlier releases had, with what release `minor` has. The newer type stands. */
function united(old: Shape | undefined, now: Shape | undefined, minor: string): Shape | undefined {
  if (!now) return old && { ...old, until: old.until ?? minor };
  if (!old) return { ...now, since: minor };
  const names = Object.keys({ ...old.keys, ...now.keys });
  const keys = names.flatMap((name): [string, Shape][] => {
    const shape = united(old.keys?.[name], now.keys?.[name], minor);
    return shape ? [[name, shape]] : [];
  });
  const of = old.of && now.of ? united(old.of, now.of, minor) : now.of;
  return { ...now, since: old.since, of, keys: now.keys && Object.fromEntries(keys) };
}

function releaseAt(talos: string, tag: string): TalosRelease {
  const source = git('grep', '-h', '^var M', tag, '--', `pkg/machinery/compatibility/talos${talos.replace('.', '')}/`);
  const minorOf = (name: string): string => {
    const found = new RegExp(`${name} = .*"(\\d+\\.\\d+)`).exec(source)?.[1];
    if (found === undefined) throw new Error(`${tag} has no ${name}.`);
    return found;
  };
  return {
    talos,
    tag,
    kubernetes: { oldest: minorOf('MinimumKubernetesVersion'), newest: minorOf('MaximumKubernetesVersion') },
    upgradesFrom: minorOf('MinimumHostUpgradeVersion'),
  };
}

function write(name: string, table: unknown): void {
  writeFileSync(join(import.meta.dirname, '../src/installers/talos/data', name), `${JSON.stringify(table)}\n`);
}

let kinds: Shape | undefined;
for (const [minor, tag] of tags) {
  const now: Shape = { type: 'keys', keys: kindsIn(sourcesAt(tag)) };
  kinds = kinds ? united(kinds, now, minor) : now;
}
write('talos-keys.json', kinds?.keys);
write(
  'talos-releases.json',
  [...tags].map(([minor, tag]) => releaseAt(minor, tag)),
);
