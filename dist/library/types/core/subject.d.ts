/** What a rule is on: a query whose result is the models to examine. */
export interface Subject<T> {
    readonly name: string;
    readonly compute: (db: never, key: undefined) => readonly T[];
}
/** One thing in the base revision and in the head. */
export interface Change<T> {
    readonly before: T;
    readonly after: T;
}
/** The models whose key is theirs alone on both sides. */
export declare function pairByKey<T>(before: readonly T[], after: readonly T[], keyOf: (model: T) => string | undefined): Change<T>[];
