import type { Subject } from '../finding/subject.js';

/** The models of one revision, by subject. */
export class Models {
  private readonly bySubject = new Map<Subject<unknown>, unknown[]>();

  add<T>(subject: Subject<T>, model: T): void {
    const models = this.bySubject.get(subject);
    if (models) models.push(model);
    else this.bySubject.set(subject, [model]);
  }

  all<T>(subject: Subject<T>): readonly T[] {
    return (this.bySubject.get(subject) ?? []) as T[];
  }
}
