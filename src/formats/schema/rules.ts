import type { Diagnostic } from '../../core/diagnostic.js';
import type { Severity } from '../../core/finding.js';
import { EVERY_RELEASE, reporterIn, type ToolRelease } from '../../core/release.js';
import { defineRule, type Reporter, type Rule } from '../../core/rule.js';
import type { RepeatedKey } from '../../core/value.js';
import type { Window } from '../../core/version.js';
import { quote } from '../../core/wording.js';
import { withSymptom, type Violation, type ViolationKind } from './violation.js';

/** What one tool does about a violation. The fields of a diagnostic replace the violation's own. */
export interface Explanation extends Partial<Diagnostic> {
  /** A sentence with the error text that the tool's users would search for. */
  readonly symptom: string;
  /** Where the fault depends on the release: the one that runs, and those that refuse it (by default, all). */
  readonly release?: ToolRelease;
  readonly rejecting?: Window;
}

/** The symptom of an unknown field in a custom resource. */
export const UNKNOWN_FIELD =
  'kubectl refuses it with "strict decoding error: unknown field"; other tools silently drop the field.';

type Description = Pick<Rule, 'example' | 'supersedes'> & Partial<Pick<Rule, 'severity' | 'summary'>>;

interface SchemaRule<T, V> extends Description {
  /** In place of the usual kinds of violation. */
  readonly kinds?: readonly ViolationKind[];
  /** The symptom, or a function that may also say more, or drop the violation. */
  readonly explain: string | ((violation: V, model: T) => Explanation | undefined);
  /** For faults of the same sort that the schema cannot express. */
  readonly also?: (model: T, report: Reporter) => void;
}

const VALUES: readonly ViolationKind[] = ['missing-key', 'enum', 'pattern', 'range', 'other'];
/** For a custom resource, the last two take the place of the first three. */
const USUAL = {
  'unknown-key': [['unknown-key'], 'warning', 'Every key is one that TOOL knows, at the right level.'],
  'wrong-type': [['type'], 'error', 'Each value has the type that TOOL expects.'],
  'invalid-value': [VALUES, 'error', 'Each setting has a value that TOOL accepts.'],
  'unknown-field': [['unknown-key'], 'warning', 'Every field is one that TOOL knows.'],
  'invalid-field': [['type', ...VALUES], 'error', 'The required fields are there, with values that TOOL accepts.'],
} satisfies Record<string, [readonly ViolationKind[], Severity, string]>;

interface SchemaRules<T, V> {
  /** The first part of each rule's id. */
  readonly area: string;
  readonly tool: string;
  readonly on: Rule<T>['on'];
  readonly violationsOf: (model: T) => readonly V[];
  readonly rules: Partial<Record<keyof typeof USUAL, SchemaRule<T, V>>>;
  readonly duplicateKey?: Description & {
    readonly repeatsOf: (model: T) => readonly (RepeatedKey & Partial<Diagnostic>)[];
  };
}

/** The rules that report a tool's schema violations and repeated keys. */
export function schemaRules<T, V extends Violation>({
  area,
  tool,
  on,
  violationsOf,
  rules,
  duplicateKey,
}: SchemaRules<T, V>): Rule[] {
  const made = Object.entries(rules).map(([name, { kinds, explain, also, ...description }]) => {
    const [usualKinds, severity, summary] = USUAL[name as keyof typeof USUAL];
    const check = (model: T, report: Reporter): void => {
      also?.(model, report);
      for (const violation of violationsOf(model).filter(({ kind }) => (kinds ?? usualKinds).includes(kind))) {
        const explanation = typeof explain === 'string' ? { symptom: explain } : explain(violation, model);
        if (!explanation) continue;
        const { symptom, release, rejecting = EVERY_RELEASE, help = violation.help, ...own }: Explanation = explanation;
        const tell = release ? reporterIn(release, report, rejecting) : report;
        tell(withSymptom({ ...violation, ...own, help }, symptom));
      }
    };
    return defineRule({
      id: `${area}/${name}`,
      on,
      severity,
      summary: summary.replace('TOOL', tool),
      ...description,
      check,
    });
  });
  if (!duplicateKey) return made;
  const { repeatsOf, ...description } = duplicateKey;
  const check = (model: T, report: Reporter): void => {
    for (const {
      name,
      earlier,
      last,
      message = `${quote(name)} is written twice`,
      help,
      severity,
      explains,
    } of repeatsOf(model))
      report({
        at: last.key,
        message,
        help,
        severity,
        explains,
        related: [{ at: earlier.key, message: 'the earlier one' }],
      });
  };
  const summary = 'No mapping has the same key twice.';
  return [
    ...made,
    defineRule({ id: `${area}/duplicate-key`, on, severity: 'warning', summary, ...description, check }),
  ];
}
