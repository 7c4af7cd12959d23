// Compares our merged configurations and errors with those of talosctl, on generated sets of patches.
// Usage: tsx scripts/oracles/talos.ts FOLDER [SETS]. talosctl must be on the PATH; it runs with no network.
// Its answers are kept in FOLDER, so a second run needs no talosctl.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseAllDocuments, stringify } from 'yaml';
import { toPlain, type Plain, type Value } from '../../src/core/value.js';
import { analyseHead, check } from '../../src/engine/check.js';
import { GENERATED } from '../../src/installers/talos/config/generated.js';
import { machines } from '../../src/installers/talos/projects.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { patchSets, type PatchSet } from './talos-patches.js';

const [folder = '', amount = '500'] = process.argv.slice(2);
if (folder === '') throw new Error('Give a folder for the answers of talosctl.');
mkdirSync(folder, { recursive: true });

/** The errors for what `talosctl validate` lets through, and a node or Kubernetes then fails on. */
const NOT_VALIDATED = /talosctl validate passes it|silently/;
/** It is a newer talosctl than the release that the configuration is for, and knows more kinds than the node would. */
const NEWER_THAN_NODE = /only from Talos/;

interface Answer {
  /** Absent if the patches could not be applied. */
  readonly config?: string;
  readonly refusal?: string;
}

function talosctl(args: readonly string[]): { output: string; refusal?: string } {
  const { status, stdout, stderr, error } = spawnSync('unshare', ['-n', 'talosctl', ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (error ?? stderr.startsWith('unshare:')) throw error ?? new Error(stderr);
  return { output: stdout, refusal: status === 0 ? undefined : stderr };
}

function kept(name: string, make: () => string): string {
  const path = join(folder, name);
  if (!existsSync(path)) writeFileSync(path, make());
  return readFileSync(path, 'utf8');
}

function generator({ contract, role }: PatchSet): string[] {
  return `gen config c https://10.0.0.10:6443 --talos-version v${contract} -t ${role} -o - --with-docs=false --with-examples=false`.split(
    ' ',
  );
}

/** Making keys is slow, so talosctl always patches a base that it generated once. `script` is what we are shown. */
function runOf(set: PatchSet): { args: string[]; script: string[]; files: Record<string, string> } {
  const texts = set.patches.map((documents) =>
    documents.map((each) => stringify(each, { version: '1.1' })).join('---\n'),
  );
  const files = Object.fromEntries(texts.map((text, index) => [`${index}.yaml`, text]));
  const given = (flag: string): string[] => Object.keys(files).flatMap((name) => [flag, `@${name}`]);
  const base = kept(`${set.role}-${set.contract}.yaml`, () => talosctl(generator(set)).output);
  const args = ['machineconfig', 'patch', 'base.yaml', ...given('--patch')];
  const script = set.command === 'gen config' ? [...generator(set), ...given('--config-patch')] : args;
  return { args, script, files: { ...files, 'base.yaml': base } };
}

function ask(args: readonly string[], files: Record<string, string>): Answer {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const { output: config, refusal } = talosctl(args);
  if (refusal !== undefined) return { refusal };
  writeFileSync(join(folder, 'merged.yaml'), config);
  return { config, refusal: talosctl(['validate', '-m', 'metal', '-c', 'merged.yaml']).refusal };
}

/** Text such as `net.*` looks redacted, and so is unknown to the rules, but it is merged all the same. */
function asWritten(value: Value): Plain {
  if (value.kind === 'list') return value.items.map(asWritten);
  if (value.kind === 'unknown') return value.text ?? null;
  if (value.kind !== 'map') return toPlain(value);
  return Object.fromEntries([...value.entries].map(([key, entry]) => [key, asWritten(entry.value)]));
}

/** Go writes some zero values and leaves out others, and makes text of a number. What the generator made up is `theirs`. */
function comparable(data: Plain | undefined, theirs?: Plain): Plain | undefined {
  if (data === GENERATED) return comparable(theirs);
  if (typeof data !== 'object' || data === null)
    return [undefined, null, '', '0', 0, false].includes(data) ? undefined : String(data);
  const entries = Object.entries(data)
    .map(([key, value]) => [key, comparable(value, (theirs as Record<string, Plain> | undefined)?.[key])] as const)
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Plain) : undefined;
}

const totals = { merged: 0, mergedAlike: 0, accepted: 0, falseErrors: 0, listedErrors: 0, refused: 0, caught: 0 };
for (const set of patchSets(Number(amount))) {
  const { args, script, files } = runOf(set);
  const key = createHash('sha256')
    .update(JSON.stringify([args, files]))
    .digest('hex')
    .slice(0, 16);
  const answer = JSON.parse(kept(`${key}.json`, () => JSON.stringify(ask(args, files)))) as Answer;
  const workspace = memoryWorkspace({
    ...files,
    ...(script !== args && { 'base.yaml': '' }),
    'generate.sh': `#!/bin/sh\ntalosctl ${script.join(' ')}\n`,
  });
  const differ = (what: string): void => {
    console.log(`${key}: ${what}\n  ${JSON.stringify(set)}`);
  };
  if (answer.config !== undefined) {
    const theirs = parseAllDocuments(answer.config).map((each) => each.toJS() as Plain);
    const ours = (await analyseHead({ workspace })).get(machines)[0]?.config.map(asWritten);
    totals.merged += 1;
    if (isDeepStrictEqual(comparable(ours, theirs), comparable(theirs))) totals.mergedAlike += 1;
    else differ('another merged configuration');
  }
  const errors = (await check({ workspace })).findings.filter(({ severity }) => severity === 'error');
  if (answer.refusal === undefined) {
    const wrong = errors.filter(
      ({ message, help = '' }) => !NOT_VALIDATED.test(help) && !NEWER_THAN_NODE.test(message),
    );
    totals.accepted += 1;
    totals.falseErrors += Number(wrong.length > 0);
    totals.listedErrors += Number(wrong.length === 0 && errors.length > 0);
    if (wrong[0]) differ(`false error: ${wrong[0].message}`);
  } else {
    totals.refused += 1;
    totals.caught += Number(errors.length > 0);
    if (errors.length === 0) differ(`missed: ${answer.refusal.replace(/\s+/g, ' ').slice(0, 200)}`);
  }
}
console.log(totals);
process.exitCode = totals.mergedAlike === totals.merged && totals.falseErrors === 0 ? 0 : 1;
