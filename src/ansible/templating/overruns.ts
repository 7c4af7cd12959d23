import { lazy, memoize } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import type { Span } from '../../core/source-file.js';
import type { UnknownValue, Value } from '../../core/value.js';
import type { Inventory } from '../inventory.js';
import { detailsOf } from '../resolved.js';

const steps = (amount: number): string => `${amount.toLocaleString('en')} template steps`;

/** Each completes "the limit of ...". On demand, since the first number that Node formats costs 10 ms. */
export const limitNames = lazy(() => ({
  value: `${steps(LIMITS.templateSteps)} for one value`,
  inventory: `${steps(LIMITS.inventoryTemplateSteps)} for one inventory`,
  nesting: `${LIMITS.nesting} levels of nesting in a template`,
  chain: `${LIMITS.variableReferences} variables that read one another`,
}));

/** A value that the files do show, but that a limit kept from being worked out. */
export interface CutShort extends UnknownValue {
  readonly limit: string;
}

export function isCutShort(value: Value): value is CutShort {
  return 'limit' in value;
}

/** A text whose evaluation ran into a limit. */
export interface Overrun {
  readonly at: Span;
  /** The variable that holds it, if one does. */
  readonly name: string | undefined;
  readonly limit: string;
}

const bySources = memoize<object, Map<Span, Overrun>>(() => new Map());

/** Values are evaluated on demand, so this grows while rules run. An installer's view shares it with the inventory. */
export function overrunsOf(inventory: Inventory): Map<Span, Overrun> {
  return bySources(detailsOf(inventory).ingredients.sources);
}
