import type { Rule } from '../core/rule.js';
import { UsageError } from '../core/usage-error.js';
import type { FailedRule } from './report.js';

/** The kind of error and where it was thrown. Its message is left out, because it may quote a secret. */
function describe(error: unknown): string {
  const { name = 'Error', message = '', stack = '' } = Object(error) as Partial<Error>;
  const frames = stack.replace(message, '');
  const place = /([\w.-]+:\d+:\d+)\)?$/m.exec(frames)?.[1];
  return place === undefined ? name : `${name} at ${place}`;
}

/** The rules that threw during one check. */
export class RuleFailures {
  private readonly byId = new Map<string, FailedRule>();

  get all(): readonly FailedRule[] {
    return [...this.byId.values()];
  }

  /** A mistake of the caller's is no bug of ours, and ends the check. */
  add({ id }: Rule, error: unknown): void {
    if (error instanceof UsageError) throw error;
    if (!this.byId.has(id)) this.byId.set(id, { rule: id, error: describe(error) });
  }

  has(id: string): boolean {
    return this.byId.has(id);
  }
}
