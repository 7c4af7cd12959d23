import * as core from '@actions/core';
import { listOf } from '../finding/wording.js';
import { isDenial, reasonOf } from '../github/api.js';
import { sentence } from '../report/markdown/finding.js';
import { inertInLogs, visible } from '../report/plain.js';

export type Permission = 'checks' | 'pull-requests' | 'issues' | 'contents';

/** What did not go as planned. None of it changes the verdict, and all of it is told. */
export class Troubles {
  private readonly sentences = new Set<string>();
  private readonly denied = new Set<Permission>();

  note(text: string): void {
    this.sentences.add(text);
  }

  /** Gives the step's result, or notes its failure. `goal` completes "Could not". */
  async attempt<T>(goal: string, step: () => T | Promise<T>, permission?: Permission): Promise<T | undefined> {
    if (permission && this.denied.has(permission)) return undefined;
    try {
      return await step();
    } catch (error) {
      if (permission && isDenial(error)) this.denied.add(permission);
      else this.note(`Could not ${goal}: ${reasonOf(error)}.`);
      return undefined;
    }
  }

  /** As Markdown. */
  get notes(): string[] {
    return [...this.sentences, ...this.permissionNote()].map(sentence);
  }

  log(): void {
    for (const text of this.sentences) core.warning(inertInLogs(visible(text)));
    for (const text of this.permissionNote()) core.notice(text);
  }

  private permissionNote(): string[] {
    if (this.denied.size === 0) return [];
    const missing = listOf([...this.denied].map((permission) => `"${permission}: write"`));
    return [
      `The token lacks ${missing}, so not everything could be posted. That is expected for forks and Dependabot; otherwise add it to the permissions of the job.`,
    ];
  }
}
