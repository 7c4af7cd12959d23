import * as core from '@actions/core';
import { listOf } from '../core/wording.js';
import { isDenial, reasonOf } from '../github/api.js';
import { sentence } from '../report/markdown/finding.js';
import { inertInLogs, visible } from '../report/plain.js';

export type Permission = 'checks' | 'pull-requests' | 'issues' | 'contents';

/** How GitHub refuses a check run to a classic and to a fine-grained personal token. No permission would help. */
const APPS_ONLY = /authenticate via a GitHub App|by personal access token/i;
const USE_AN_APP = `A personal token cannot create check runs: use the workflow's own token, or set "check-run" to false.`;

/** What did not go as planned. None of it changes the verdict, and all of it is told. */
export class Troubles {
  private readonly sentences = new Set<string>();
  /** By reason, so that a refusal of everything is told once. */
  private readonly failedGoals = new Map<string, Set<string>>();
  /** With GitHub's reason for each. */
  private readonly denied = new Map<Permission, string>();

  note(text: string): void {
    this.sentences.add(text);
  }

  /** Gives the step's result, or notes its failure. `goal` completes "Could not". */
  async attempt<T>(goal: string, step: () => T | Promise<T>, permission?: Permission): Promise<T | undefined> {
    if (permission && this.denied.has(permission)) return undefined;
    try {
      return await step();
    } catch (error) {
      const reason = reasonOf(error);
      if (permission === 'checks' && APPS_ONLY.test(reason)) this.note(`Could not ${goal}: ${reason}. ${USE_AN_APP}`);
      else if (permission && isDenial(error)) this.denied.set(permission, reason);
      else this.failedGoals.set(reason, new Set(this.failedGoals.get(reason)).add(goal));
      return undefined;
    }
  }

  /** As Markdown. */
  get notes(): string[] {
    return [...this.warnings(), ...this.permissionNote()].map(sentence);
  }

  log(): void {
    for (const text of this.warnings()) core.warning(inertInLogs(visible(text)));
    for (const text of this.permissionNote()) core.notice(inertInLogs(visible(text)));
  }

  private warnings(): string[] {
    const failures = [...this.failedGoals].map(
      ([reason, goals]) => `Could not ${listOf([...goals], 'or')}: ${reason}.`,
    );
    return [...this.sentences, ...failures];
  }

  private permissionNote(): string[] {
    if (this.denied.size === 0) return [];
    const missing = listOf([...this.denied.keys()].map((permission) => `"${permission}: write"`));
    const reasons = [...new Set(this.denied.values())].join('; ');
    return [
      `The token lacks ${missing}, so not everything could be posted: ${reasons}. That is expected for forks and Dependabot; otherwise give the token that permission.`,
    ];
  }
}
