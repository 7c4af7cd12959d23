import { isSameResult } from './same-result.js';
import type { Workspace } from './workspace.js';

/** What a query can learn of the files. A file's text is not compared here: the workspace says which were rewritten. */
const QUESTIONS = {
  files: (workspace) => workspace.files,
  submodules: (workspace) => workspace.submodules,
  realPath: (workspace, path) => workspace.realPath(path),
  kind: (workspace, path) => workspace.kind(path),
  list: (workspace, path) => workspace.list(path),
  linkText: (workspace, path) => workspace.linkText(path),
  isExecutable: (workspace, path) => workspace.isExecutable(path),
  text: (workspace, path) => workspace.realPath(path) ?? Object.values(workspace.sniff(path)),
} satisfies Record<string, (workspace: Workspace, path: string) => unknown>;

export type Question = keyof typeof QUESTIONS;

/** How a revision differs from the one before. */
export interface Difference {
  readonly isRewritten: (realPath: string) => boolean;
  /** Nothing was created, deleted or moved. */
  readonly isTextOnly: boolean;
}

export interface Observation<Reader> {
  readonly answer: unknown;
  readonly readers: Set<Reader>;
}

/** The questions that were asked of the files, with their answers and who asked. */
export class Observations<Reader> {
  private readonly byQuestion = new Map<Question, Map<string, Observation<Reader>>>();

  of(workspace: Workspace, question: Question, path: string): Observation<Reader> {
    let byPath = this.byQuestion.get(question);
    if (!byPath) this.byQuestion.set(question, (byPath = new Map<string, Observation<Reader>>()));
    let observation = byPath.get(path);
    if (!observation)
      byPath.set(path, (observation = { answer: QUESTIONS[question](workspace, path), readers: new Set() }));
    return observation;
  }

  /** Asks each question again, and gives the readers of the answers that no longer hold. */
  outdatedIn(workspace: Workspace, { isRewritten, isTextOnly }: Difference): Reader[] {
    const outdated = new Set<Reader>();
    for (const [question, byPath] of this.byQuestion)
      for (const [path, { answer, readers }] of byPath) {
        const holds =
          readers.size > 0 &&
          (isTextOnly || isSameResult(answer, QUESTIONS[question](workspace, path))) &&
          !(question === 'text' && typeof answer === 'string' && isRewritten(answer));
        if (holds) continue;
        byPath.delete(path);
        for (const reader of readers) outdated.add(reader);
      }
    return [...outdated];
  }
}
