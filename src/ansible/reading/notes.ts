import type { Diagnostic } from '../../core/diagnostic.js';
import type { Verdict } from '../../core/release.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { Entry, MapValue } from '../../core/value.js';
import type { Problem } from '../../formats/problem.js';
import { defineNotes } from '../../workspace/query.js';

/** Why Ansible refuses text whose syntax is sound. Each kind has a rule, `ansible/KIND`, that reports it. */
export interface Refusal extends Diagnostic {
  readonly kind:
    'undefined-group' | 'group-cycle' | 'invalid-range' | 'invalid-structure' | 'wrong-format' | 'invalid-vars-file';
}

export const refusals = defineNotes<Refusal>('refusals');

/** What Ansible drops or adds while it reads, and so cannot be seen in the result. */
export type Oddity =
  | { readonly kind: 'empty-range'; readonly at: Span; readonly pattern: string }
  | { readonly kind: 'stray-file'; readonly file: SourceFile; readonly effect: 'hosts' | 'groups' | 'warnings' }
  | { readonly kind: 'ignored-ini'; readonly file: SourceFile; readonly isAlone: boolean }
  | { readonly kind: 'lost-port'; readonly at: Span; readonly host: string; readonly port: number }
  | { readonly kind: 'dropped-key'; readonly entry: Entry; readonly group: string; readonly siblings: MapValue }
  | { readonly kind: 'dropped-group'; readonly entry: Entry }
  | { readonly kind: 'section-as-group'; readonly entry: Entry }
  | { readonly kind: 'dropped-hostvars'; readonly entry: Entry }
  | { readonly kind: 'group-as-host'; readonly entry: Entry };

/** What reading turned up beside hosts, groups and variables. */
export class Notes {
  readonly problems: Problem[] = [];
  readonly refusals: Refusal[] = [];
  readonly oddities: Oddity[] = [];
  /** Files that cannot be seen into, each with the reason. */
  readonly unseen = new Map<string, string>();
  /** Files that only some of the possible releases read, each with how sure a fault in it is. */
  readonly doubted = new Map<SourceFile, Verdict>();

  get rejected(): boolean {
    return this.refusals.length > 0 || this.problems.some(({ severity = 'error' }) => severity === 'error');
  }

  absorb(other: Notes): void {
    for (const problem of other.problems) this.problems.push(problem);
    for (const refusal of other.refusals) this.refusals.push(refusal);
    for (const oddity of other.oddities) this.oddities.push(oddity);
    for (const [file, verdict] of other.doubted) this.doubted.set(file, verdict);
    for (const [path, reason] of other.unseen) this.unseen.set(path, reason);
  }
}
