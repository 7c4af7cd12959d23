/** A kind of model that rules can examine. The folder that owns the model exports its subject. */
export interface Subject<T> {
  readonly name: string;
  /** @internal Set on a subject made by `narrowed`. */
  readonly narrows?: { readonly of: Subject<unknown>; readonly keeps: (model: never) => boolean };
  /** @internal Set on a subject made by `changesOf`. */
  readonly pairs?: { readonly of: Subject<unknown>; readonly identity: (model: never) => string };
  /** Never set: it only carries the model's type. */
  readonly model?: T;
}

export function defineSubject<T>(name: string): Subject<T> {
  return { name };
}

/** Those models of `subject` that `keeps` accepts. */
export function narrowed<T>(subject: Subject<T>, keeps: (model: T) => boolean): Subject<T> {
  return { name: subject.name, narrows: { of: subject, keeps } };
}

/** One thing in the base revision and in the head. */
export interface Change<T> {
  readonly before: T;
  readonly after: T;
}

/** The models of `subject` that both revisions hold, paired by `identity`. Its rules run only with a base. */
export function changesOf<T>(subject: Subject<T>, identity: (model: T) => string): Subject<Change<T>> {
  return { name: `changes of ${subject.name}`, pairs: { of: subject, identity } };
}
