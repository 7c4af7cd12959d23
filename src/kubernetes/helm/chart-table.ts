import { lazy } from '../../core/collections.js';
import { textOf } from '../../core/source-file.js';
import { compareMinors, parseVersion, type Version } from '../../core/version.js';
import type { Violation } from '../../formats/schema/violation.js';
import { schemasIn } from '../shapes/schema.js';
import { validate } from '../shapes/validate.js';
import type { HelmRelease } from './release.js';

/** As scripts/update-chart-tables.ts writes it: the schema of each minor release, oldest first. */
export interface StoredChart {
  readonly kinds: Readonly<Record<string, number>>;
  readonly schemas: readonly unknown[];
}

export interface ChartFaults {
  readonly violations: readonly Violation[];
  /** The table has the release's own version. Otherwise the faults are against the nearest that it has. */
  readonly isCovered: boolean;
}

/** The chart's version, if at least its minor release is fixed. */
export function pinOf({ version }: HelmRelease): Version | undefined {
  const pin = parseVersion(version?.value.replace(/^[=~] ?/, '') ?? '');
  return pin?.suffix.includes(' ') ? undefined : pin;
}

/** A null removes the chart's default, and Kustomize turns a word such as "yes" into text. */
export function isRealFault({ kind, value }: Violation): boolean {
  if (value.kind === 'null') return false;
  return kind !== 'type' || value.kind !== 'boolean' || !/^(?:y|n|yes|no|on|off)$/i.test(textOf(value));
}

export function chartChecker(read: () => StoredChart): (release: HelmRelease) => ChartFaults {
  const schemas = lazy(() => schemasIn(read().schemas, 'json-schema'));
  return (release) => {
    const all = Object.entries(read().kinds);
    const pin = pinOf(release);
    const [minor = '', schema] = all.findLast(([each]) => !pin || compareMinors(each, pin) <= 0) ?? all[0] ?? [];
    const { violations } = validate({ value: release.values, at: release.at }, schema, schemas());
    return {
      violations: violations.filter(isRealFault),
      isCovered: pin !== undefined && compareMinors(pin, minor) === 0,
    };
  };
}

/** Whether Helm certainly holds these values against the chart's schema. */
export function isValidated({ isComplete, skipsSchema, target }: HelmRelease): boolean {
  return isComplete && !skipsSchema && !target?.isIdle;
}

export const SCHEMA_SYMPTOM = 'Helm stops with "values don\'t meet the specifications of the schema(s)".';

/** The path without list positions, which change while the fault stays. */
export const keyOf = ({ path }: Violation): string => path.filter((step) => !/^\d+$/.test(step)).join('.');
