import type { Reporter } from '../../core/rule.js';
import { withSymptom, type Violation, type ViolationKind } from '../../formats/schema/violation.js';
import { doubtfulSeverityIn } from '../object-sets.js';
import type { ShapedObject } from './shaped-object.js';

/** What the user would have seen, and why this fault may be none. */
export type Judgement = (violation: Violation) => { readonly symptom: string; readonly doubt?: string | false };

/** The path without list positions, which change while the fault stays. */
const fieldOf = ({ path }: Violation): string => path.filter((step) => !/^\d+$/.test(step)).join('.');

export function reportViolations(
  { object, set, violations, isCertain }: ShapedObject,
  kinds: readonly ViolationKind[],
  report: Reporter,
  judge: Judgement,
): void {
  for (const violation of violations.filter(({ kind }) => kinds.includes(kind))) {
    const { symptom, doubt } = judge(violation);
    const { at, message, help, fix } = symptom ? withSymptom(violation, symptom) : violation;
    const isSure = violation.path[0] === 'metadata' ? set.isApplied : isCertain;
    report({
      at,
      message: `In this ${object.kind}, ${message.replace(/^[A-Z]/, (letter) => letter.toLowerCase())}`,
      help: doubt ? `${help ?? ''} ${doubt}` : help,
      fix,
      severity: isSure && !doubt ? 'error' : doubtfulSeverityIn(set),
      identity: `${object.kind} ${fieldOf(violation)}`,
    });
  }
}
