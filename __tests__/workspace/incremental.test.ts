import { expect, test } from '@jest/globals';
import { lazy } from '../../src/core/collections.js';
import { Database } from '../../src/workspace/database.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { defineNotes, defineQuery, readers, type Db } from '../../src/workspace/query.js';

/** A database over files that can be edited, and a maker of queries that tell when they run. */
function setUp(files: Record<string, string>) {
  let workspace = memoryWorkspace(files);
  let db = new Database(workspace, { isIncremental: true });
  const runs: string[] = [];
  return {
    first: db,
    takeRuns: () => runs.splice(0),
    query: <T, K = undefined>(name: string, compute: (db: Db, key: K) => T) =>
      defineQuery(name, (db, key: K) => {
        runs.push(name);
        return compute(db, key);
      }),
    edit(changes: Record<string, string>) {
      const previous = workspace;
      workspace = memoryWorkspace(Object.assign(files, changes));
      const isRewritten = workspace.inherit(previous, (path) => path in changes);
      return (db = db.next(workspace, { isRewritten, isTextOnly: false }));
    },
  };
}

test('a query runs again only if what it read has changed, and an equal list stops the change', () => {
  const { first, query, edit, takeRuns } = setUp({ a: 'x y', b: '' });
  const words = query('words', (db) => db.read('a')!.text.split(/ +/));
  const count = query('count', (db) => db.get(words).length + (db.kind('c') ? 10 : 0));
  expect([first.get(count), takeRuns()]).toEqual([2, ['count', 'words']]);
  expect([edit({ b: 'z' }).get(count), takeRuns()]).toEqual([2, []]);
  expect([edit({ a: 'x   y' }).get(count), takeRuns()]).toEqual([2, ['words']]);
  expect([edit({ a: 'x' }).get(count), takeRuns()]).toEqual([1, ['words', 'count']]);
  expect([edit({ c: '' }).get(count), takeRuns()]).toEqual([11, ['count']]);
});

test('a model that reads later is made anew, even if what it reads rests on the model', () => {
  const { first, query, edit } = setUp({ a: 'one', b: '' });
  const model = query('model', (db) => ({ path: 'a', text: lazy((): string => db.get(text)) }));
  const text = query('text', (db): string => db.read(db.get(model).path)!.text);
  const kept = first.get(model);
  expect(kept.text()).toBe('one');
  expect(edit({ b: 'other' }).get(model)).toBe(kept);
  expect(edit({ a: 'two' }).get(model).text()).toBe('two');
});

test('notes follow an edit that changes no result', () => {
  const { first, query, edit } = setUp({ a: 'one' });
  const texts = defineNotes<string>('texts');
  first.set(readers, [query('reader', (db) => db.note(texts, db.read('a')!.text))]);
  expect(first.get(texts)).toEqual(['one']);
  expect(edit({ a: 'two' }).get(texts)).toEqual(['two']);
});

test('a query that threw recovers, and so does one that caught its error', () => {
  const { first, query, edit } = setUp({ a: '{' });
  const parsed = query('parsed', (db) => JSON.parse(db.read('a')!.text));
  const orNothing = query('or nothing', (db) => {
    try {
      return db.get(parsed);
    } catch {
      return undefined;
    }
  });
  expect(first.get(orNothing)).toBeUndefined();
  expect(edit({ a: '1' }).get(orNothing)).toBe(1);
  expect(edit({ a: '{' }).get(orNothing)).toBeUndefined();
});

test('a result that nothing asks for any more is dropped', () => {
  const { first, query, edit, takeRuns } = setUp({ a: 'one' });
  const upper = query('upper', (_, text: string) => text.toUpperCase());
  const top = query('top', (db) => db.get(upper, db.read('a')!.text));
  first.get(top);
  const next = edit({ a: 'two' });
  next.get(top);
  next.dropUnused();
  takeRuns();
  expect([next.get(upper, 'two'), takeRuns()]).toEqual(['TWO', []]);
  expect([next.get(upper, 'one'), takeRuns()]).toEqual(['ONE', ['upper']]);
});
