import { isSubstituted } from '../../core/classify.js';
import legacySchema from '../../formats/schema/compiled/metallb-legacy.js';
import resourceSchema from '../../formats/schema/compiled/metallb.js';
import { validate, type Violation } from '../../formats/schema/index.js';
import type { Value } from '../../core/value.js';
import { type Layered } from '../../kubernetes/index.js';
import type { Shape } from './model.js';

/** The items of a pool have a rule of their own, with better advice. */
function isAboutAddresses({ kind, path }: Violation): boolean {
  return kind !== 'missing-key' && kind !== 'unknown-key' && path.includes('addresses');
}

function isReportable(violation: Violation): boolean {
  const { kind, value } = violation;
  const isFilledLater = value.kind === 'string' && isSubstituted(value.value, 'address') && kind === 'type';
  return !isAboutAddresses(violation) && !isFilledLater && violation.path.at(-1)?.startsWith('$') !== true;
}

export function shapeOfResource({ root, at, kind, isPatch, isPatched }: Layered): Shape {
  const violations = validate(root, resourceSchema, { name: `this ${kind}`, at, nullIsAbsent: true })
    .filter(isReportable)
    .filter((violation) => violation.kind !== 'missing-key' || !(isPatch || isPatched));
  return { format: 'resource', violations };
}

export function shapeOfLegacy(root: Value): Shape {
  const options = { name: "MetalLB's configuration", nullIsAbsent: true, scalarsAreText: true };
  return { format: 'legacy', violations: validate(root, legacySchema, options).filter(isReportable) };
}
