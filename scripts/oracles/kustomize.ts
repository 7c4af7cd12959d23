// Compares our builds with those of the real `kustomize build`, which must be on the PATH.
// Usage: tsx scripts/oracles/kustomize.ts RESULTS CHECKOUT...
// The real tool runs without a network, once for each folder: RESULTS keeps what it printed.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { compareText } from '../../src/core/collections.js';
import { toPlain, type Plain } from '../../src/core/value.js';
import { problems } from '../../src/formats/problem.js';
import { builtFolder } from '../../src/kubernetes/kustomize/build.js';
import { faults } from '../../src/kubernetes/kustomize/faults.js';
import { holdsUnknown } from '../../src/core/unknowns.js';
import { isBare } from '../../src/kubernetes/kustomize/rules/empty.js';
import { allKustomizations, kustomizationAt } from '../../src/kubernetes/kustomize/kustomization.js';
import type { Build } from '../../src/kubernetes/target.js';
import { Database } from '../../src/workspace/database.js';
import { diskWorkspace } from '../../src/workspace/disk.js';
import { defineQuery, everything, readers } from '../../src/workspace/query.js';

interface Result {
  readonly objects?: Plain[];
  readonly error?: string;
}

const [results, ...checkouts] = process.argv.slice(2);
if (results === undefined || checkouts.length === 0) throw new Error('Usage: kustomize.ts RESULTS CHECKOUT...');
mkdirSync(results, { recursive: true });

function realBuild(kept: string, checkout: string, folder: string): Result {
  const path = join(kept, `${basename(checkout)}+${folder.replaceAll('/', '+')}.json`);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')) as Result;
  const command = ['-rn', 'kustomize', 'build', '--load-restrictor', 'LoadRestrictionsNone', join(checkout, folder)];
  const { status, stdout, stderr } = spawnSync('unshare', command, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0 && !stderr.includes('Error: ')) throw new Error(`kustomize did not run: ${stderr}`);
  const result =
    status === 0
      ? { objects: parseAllDocuments(stdout).map((document) => document.toJS() as Plain) }
      : { error: stderr };
  writeFileSync(path, JSON.stringify(result));
  return result;
}

/** Each leaf as a line. A null, an empty mapping and an absent key mean the same to Kubernetes. */
function leaves(value: Plain, path: string): string[] {
  if (value === null) return [];
  // Kustomize's YAML writer adds blank lines to folded text.
  if (typeof value === 'string') return [`${path} = ${JSON.stringify(value.replace(/\n+/g, '\n'))}`];
  if (typeof value !== 'object') return [`${path} = ${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, `${path}.${key}`));
}

function linesOf(objects: readonly Plain[]): Set<string> {
  const lines = objects.flatMap((object) => {
    const { kind, metadata } = object as { kind: string; metadata: { name: string; namespace?: string | null } };
    return leaves(object, `${kind} ${metadata.namespace ?? ''}/${metadata.name} `);
  });
  return new Set(lines.sort(compareText));
}

function difference({ objects }: Build, real: readonly Plain[]): string | undefined {
  const [ours, theirs] = [linesOf(objects.map(({ written }) => toPlain(written))), linesOf(real)];
  const [extra, lacking] = [[...ours].find((line) => !theirs.has(line)), [...theirs].find((line) => !ours.has(line))];
  return (extra ?? lacking) && `ours: ${extra?.slice(0, 200) ?? ''}\n    real: ${lacking?.slice(0, 200) ?? ''}`;
}

function verdictOn(build: Build, errors: readonly string[], real: Result): [verdict: string, detail?: string] {
  if (!real.objects) return errors.length > 0 ? ['both refuse'] : ['only Kustomize refuses', real.error?.slice(-300)];
  if (errors.length > 0) return ['FALSE ERROR', errors[0]];
  const differs = difference(build, real.objects);
  if (differs === undefined) return ['same objects'];
  const isUnseen = build.gaps.length > 0 || build.objects.some(({ written }) => holdsUnknown(written));
  return isUnseen ? ['differs, where we declare a gap or an encrypted file'] : ['DIFFERENT OBJECTS', differs];
}

const tally = new Map<string, number>();
for (const checkout of checkouts) {
  const db = new Database(diskWorkspace(checkout));
  const folders = db.get(allKustomizations).flatMap(({ folder, isComponent }) => (isComponent ? [] : folder));
  const queries = folders.map((folder) => defineQuery(folder, (inner) => inner.get(builtFolder, folder)));
  db.set(readers, queries).get(everything);
  for (const query of queries) {
    const build = db.get(query);
    const errors = [
      // Loading is unrestricted here, and a key that is repeated in a kustomization is silently lost.
      ...db
        .notesUnder(query, faults)
        .filter(({ kind, help = '' }) => kind !== 'outside-folder' && !help.includes('silently')),
      ...db.notesUnder(query, problems),
    ].map(({ message }) => message);
    const own = db.get(kustomizationAt, query.name);
    if (own && isBare(own)) errors.push('It is empty');
    const [verdict, detail] = build.gaps.some(({ kind }) => kind === 'remote' || kind === 'chart')
      ? ['left out: a remote base or a chart']
      : verdictOn(build, errors, realBuild(results, checkout, query.name));
    tally.set(verdict, (tally.get(verdict) ?? 0) + 1);
    if (detail) console.log(`${verdict}: ${join(checkout, query.name)}\n    ${detail}`);
  }
}
for (const [verdict, amount] of tally) console.log(amount, verdict);
process.exitCode = Number(tally.has('FALSE ERROR') || tally.has('DIFFERENT OBJECTS'));
