import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { check } from '../../src/engine/check.js';
import { builtInRules } from '../../src/engine/rule-list.js';
import { Session } from '../../src/engine/session.js';
import { UsageError } from '../../src/core/usage-error.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { damage, type Texts } from '../support/corpus.js';
import { folderWith, writeFiles } from '../support/disk.js';
import { runs } from '../support/properties.js';

const examples = builtInRules.flatMap(({ example }) => (example && !example.before ? [example] : []));

const edit = fc.record({
  kind: fc.constantFrom('wrong', 'right', 'right', 'damage', 'damage', 'shift', 'delete', 'delete folder', 'close'),
  which: fc.nat(),
  line: fc.nat(),
  damage,
  isSaved: fc.boolean(),
  /** Whether the session gets to finish a check before the next edit. */
  then: fc.constantFrom('check', 'check', 'check', 'check', 'ask', 'nothing'),
});

async function freshOutcome(files: Texts) {
  try {
    return { status: 'checked', report: await check({ workspace: memoryWorkspace(files) }) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { status: 'failed', error };
  }
}

test('after any series of edits, the report is that of a fresh check', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...examples), { minLength: 1, maxLength: 3 }),
      fc.array(edit, { minLength: 6, maxLength: 10 }),
      async (chosen, edits) => {
        const merged = (side: 'wrong' | 'right'): Texts =>
          Object.assign({}, ...chosen.map((example) => ({ ...example.given, ...example[side] })));
        const sides = { wrong: merged('wrong'), right: merged('right') };
        const paths = Object.keys({ ...sides.wrong, ...sides.right });
        // One example's file may be another's folder.
        fc.pre(!paths.some((path) => paths.some((other) => other.startsWith(`${path}/`))));
        const saved = { ...sides.wrong };
        const unsaved: Texts = {};
        const root = folderWith(saved);
        const session = new Session({ root });
        await session.check();

        for (const { kind, which, line, damage, isSaved, then } of edits) {
          const path = paths[which % paths.length]!;
          const lines = (unsaved[path] ?? saved[path] ?? '').split('\n');
          const text = {
            wrong: sides.wrong[path],
            right: sides.right[path],
            damage: lines.with(line % lines.length, damage(lines[line % lines.length]!)).join('\n'),
            shift: ['', ...lines].join('\n'),
          }[kind as string];
          if (kind === 'close') {
            Reflect.deleteProperty(unsaved, path);
            session.dropText(path);
          } else if (text === undefined) {
            const gone = kind === 'delete folder' && path.includes('/') ? dirname(path) : path;
            rmSync(join(root, gone), { recursive: true, force: true });
            for (const each of paths) if (`${each}/`.startsWith(`${gone}/`)) Reflect.deleteProperty(saved, each);
            session.changedOnDisk([gone, ...withoutEmptyFolders(root, gone, saved)]);
          } else if (isSaved) {
            writeFiles(root, { [path]: (saved[path] = text) });
            session.changedOnDisk([path]);
          } else session.setText(path, (unsaved[path] = text));

          if (then === 'ask') await session.db();
          if (then === 'check') expect(await session.check()).toEqual(await freshOutcome({ ...saved, ...unsaved }));
        }
      },
    ),
    { ...runs(40), endOnFailure: true },
  );
});

/** A tree in memory has no empty folders, so the one on disk must have none. */
function withoutEmptyFolders(root: string, gone: string, saved: Texts): string[] {
  const folder = dirname(gone);
  if (folder === '.' || Object.keys(saved).some((path) => path.startsWith(`${folder}/`))) return [];
  rmSync(join(root, folder), { recursive: true, force: true });
  return [folder, ...withoutEmptyFolders(root, folder, saved)];
}
