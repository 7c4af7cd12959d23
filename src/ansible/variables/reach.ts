import type { Span } from '../../core/source-file.js';
import type { MapValue, StringValue, Value } from '../../core/value.js';
import type { Reference } from '../playbooks/model.js';
import type { Setting } from './catalogue.js';

/** How sure it is that a run comes to a read: `likely` hangs on facts or results, `doubtful` on a switch that may be off. */
export const REACH = { certain: 0, likely: 1, doubtful: 2 } as const;

/** A read of a variable that nothing known sets. */
export interface UnsetRead {
  readonly kind: 'variable';
  readonly name: string;
  readonly at: Span;
  readonly reach: number;
  /** It has a default, or is asked whether it is defined. */
  readonly optional: boolean;
  /** The key or the test that is applied to it. */
  readonly use: string | undefined;
  readonly rivals: readonly Setting[];
  readonly throughHostvars?: boolean;
}

/** A read of a key that a literal value lacks. */
export interface MissingKey {
  readonly kind: 'key';
  readonly name: string;
  readonly at: Span;
  readonly reach: number;
  /** The expression before the key, as written. */
  readonly holder: string;
  readonly container: MapValue | StringValue;
}

/** A file that is absent, though its name is known once the variables in it are filled in. */
export interface AbsentFile {
  readonly kind: 'file';
  readonly name: string;
  readonly reference: Reference & { readonly state: 'missing' };
}

export type Shortfall = UnsetRead | MissingKey | AbsentFile;

/** A place in a template, with what must hold for a run to come there. */
export interface Path {
  readonly reach: number;
  /** The text of the conditions that could not be evaluated. */
  readonly guards: string;
  readonly locals: ReadonlyMap<string, Value>;
  /** One of them tests a value of the template's own, and so may pick among the items of a loop. */
  readonly picksItems?: boolean;
}

export function atLeast(path: Path, reach: number): Path {
  return path.reach >= reach ? path : { ...path, reach };
}

export function binding(path: Path, entries: Iterable<readonly [string, Value]>): Path {
  return { ...path, locals: new Map([...path.locals, ...entries]) };
}
