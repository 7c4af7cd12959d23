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
export declare function defineQuery<T, K = undefined>(name: string, compute: (db: Db, key: K) => T): Query<T, K>;
/** A front for other queries, which keeps nothing itself. Whoever uses it rests only on the answers that they got. */
export declare function defineView<T>(name: string, compute: (db: Db) => T): Query<T>;
/** A value that the engine sets. */
export declare function defineInput<T>(name: string, unset: T): Query<T>;
/** One system's part of a collection. */
export interface Supply {
    readonly to: Query<readonly unknown[]>;
    readonly part: Query<readonly unknown[]>;
}
export declare const supplies: Query<readonly Supply[], undefined>;
/** A list to which several systems contribute. It is complete when it is read. */
export declare function defineCollection<T>(name: string): Query<readonly T[]>;
export declare function supply<T>(to: Query<readonly T[]>, compute: (db: Db) => readonly NoInfer<T>[]): Supply;
/** The queries that read files, and so may make notes. */
export declare const readers: Query<readonly Query<unknown, undefined>[], undefined>;
export declare const everything: Query<unknown[], undefined>;
export interface Notes<T> extends Query<readonly T[]> {
    readonly isNotes: true;
}
/** A kind of note. As a query, it gives all that were made for `under`, which therefore cannot ask for them. */
export declare function defineNotes<T>(name: string, under?: Query<unknown>): Notes<T>;
/** The revision that this one is compared with. */
export declare const baseRevision: Query<Db | undefined, undefined>;
/** A query over both revisions of a change. Without a base it is empty. */
export declare function defineComparison<T>(name: string, compare: (sides: Change<Db>) => readonly T[]): Query<readonly T[]>;
/** The revision as a whole, for a rule that asks its own questions. */
export declare const wholeRevision: Query<Db[], undefined>;
