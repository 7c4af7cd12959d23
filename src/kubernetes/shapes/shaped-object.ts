import type { Violation } from '../../formats/schema/violation.js';
import type { Manifest } from '../manifest.js';
import type { ObjectSet } from '../object-sets.js';
import type { DatedField } from './validate.js';

/** An object, with its faults against the shape of its kind. */
export interface ShapedObject {
  readonly object: Manifest;
  readonly set: ObjectSet;
  /** The product whose table gave the shape; `definition` for a CRD in the repository; nothing for an unknown kind. */
  readonly source: string | undefined;
  /** False where the shape may not be the cluster's own, or the object may never be applied. */
  readonly isCertain: boolean;
  /** It is from a chart's template, whose actions may add or leave out fields. */
  readonly isPartial?: boolean;
  readonly violations: readonly Violation[];
  readonly dated: readonly DatedField[];
}
