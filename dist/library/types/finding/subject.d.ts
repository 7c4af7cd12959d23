/** A kind of model that rules can examine. The folder that owns the model exports its subject. */
export interface Subject<T> {
    readonly name: string;
    /** Never set: it only carries the model's type. */
    readonly model?: T;
}
export declare function defineSubject<T>(name: string): Subject<T>;
/** Those models of `subject` that `keeps` accepts. */
export declare function narrowed<T>(subject: Subject<T>, keeps: (model: T) => boolean): Subject<T>;
/** One thing in the base revision and in the head. */
export interface Change<T> {
    readonly before: T;
    readonly after: T;
}
/** The models of `subject` that both revisions hold, paired by `identity`. Its rules run only with a base. */
export declare function changesOf<T>(subject: Subject<T>, identity: (model: T) => string): Subject<Change<T>>;
