import type { Change } from '../core/subject.js';
import type { SourceFile } from '../core/source-file.js';
import type { EntryKind } from './store.js';
import type { Unreadable } from './workspace.js';

/** What can be read of a revision. `Workspace` describes each. */
export interface Files {
  readonly files: readonly string[];
  readonly submodules: ReadonlyMap<string, string>;
  realPath(path: string): string | undefined;
  kind(path: string): EntryKind | undefined;
  list(folder: string): readonly string[];
  linkText(path: string): string | undefined;
  isExecutable(path: string): boolean;
  isHidden(path: string): boolean;
  read(path: string): SourceFile | undefined;
  open(path: string): SourceFile | Unreadable;
  sniff(path: string): SourceFile | Unreadable;
}

/** What a query works with: the files of one revision, and other queries. */
export interface Db extends Files {
  /** The query's result, computed when it is first asked for. A cycle throws. */
  get<T>(query: Query<T>): T;
  get<T, K>(query: Query<T, K>, key: K): T;
  /** Says something beside the result, such as a syntax error. It is kept with the result. */
  note<T>(kind: Notes<T>, note: T): void;
  /** The notes of `query`, and of every query that it asked for. */
  notesUnder<T>(query: Query<unknown>, kind: Notes<T>): T[];
}

/** A pure function of the files, of other queries and, if it takes one, of a key such as a file. */
export interface Query<T, K = undefined> {
  readonly name: string;
  readonly compute: (db: Db, key: K) => T;
  /** It has results only with a base revision. */
  readonly needsBase?: boolean;
  /** It is made anew for each asker, on the asker's own `Db`. */
  readonly isView?: boolean;
}

export function defineQuery<T, K = undefined>(name: string, compute: (db: Db, key: K) => T): Query<T, K> {
  return { name, compute };
}

/** A front for other queries, which keeps nothing itself. Whoever uses it rests only on the answers that they got. */
export function defineView<T>(name: string, compute: (db: Db) => T): Query<T> {
  return { name, compute, isView: true };
}

/** A value that the engine sets. */
export function defineInput<T>(name: string, unset: T): Query<T> {
  return defineQuery(name, () => unset);
}

/** One system's part of a collection. */
export interface Supply {
  readonly to: Query<readonly unknown[]>;
  readonly part: Query<readonly unknown[]>;
}

export const supplies = defineInput<readonly Supply[]>('supplies', []);

/** A list to which several systems contribute. It is complete when it is read. */
export function defineCollection<T>(name: string): Query<readonly T[]> {
  const collection: Query<readonly T[]> = defineQuery(name, (db) =>
    db.get(supplies).flatMap(({ to, part }) => (to === collection ? (db.get(part) as readonly T[]) : [])),
  );
  return collection;
}

export function supply<T>(to: Query<readonly T[]>, compute: (db: Db) => readonly NoInfer<T>[]): Supply {
  return { to, part: defineQuery(`part of ${to.name}`, compute) };
}

/** The queries that read files, and so may make notes. */
export const readers = defineInput<readonly Query<unknown>[]>('readers', []);

export const everything = defineQuery('everything', (db) => db.get(readers).map((reader) => db.get(reader)));

export interface Notes<T> extends Query<readonly T[]> {
  readonly isNotes: true;
}

/** A kind of note. As a query, it gives all that were made for `under`, which therefore cannot ask for them. */
export function defineNotes<T>(name: string, under: Query<unknown> = everything): Notes<T> {
  const kind: Notes<T> = { name, isNotes: true, compute: (db) => db.notesUnder(under, kind) };
  return kind;
}

/** The revision that this one is compared with. */
export const baseRevision = defineInput<Db | undefined>('base revision', undefined);

/** A query over both revisions of a change. Without a base it is empty. */
export function defineComparison<T>(name: string, compare: (sides: Change<Db>) => readonly T[]): Query<readonly T[]> {
  const compute = (after: Db): readonly T[] => {
    const before = after.get(baseRevision);
    return before ? compare({ before, after }) : [];
  };
  return { name, compute, needsBase: true };
}

/** The revision as a whole, for a rule that asks its own questions. */
export const wholeRevision = defineQuery('the revision', (db) => [db]);
