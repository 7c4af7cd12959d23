import { valueAt, type Value } from '../../core/value.js';
import { defineQuery } from '../../workspace/query.js';
import type { Manifest } from '../manifest.js';
import { containersOf, podTemplateOf } from '../objects.js';
import { shapedObjects } from '../shapes/faults.js';

/** A whole object of the right shape. One with a misplaced field has that fault, and not those that follow from it. */
export interface WellFormedObject {
  readonly object: Manifest;
  /** Of its pods, if it is a workload. */
  readonly template: Value | undefined;
  /** Of a fault for which the API server refuses it. */
  readonly severity: 'error' | 'warning';
}

export const wellFormedObjects = defineQuery('well-formed objects', (db): WellFormedObject[] =>
  db.get(shapedObjects).flatMap(({ object, set, source, violations, isPartial }) => {
    const template = podTemplateOf(object);
    const lacksImage = containersOf(template).some((container) => !valueAt(container, 'image'));
    const isMisshapen = violations.some(
      ({ kind }) => kind === 'unknown-key' || kind === 'missing-key' || kind === 'type',
    );
    if (source !== 'Kubernetes' || isPartial || lacksImage || isMisshapen) return [];
    return { object, template, severity: set.isApplied ? 'error' : 'warning' };
  }),
);
