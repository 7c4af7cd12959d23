import { LIMITS } from '../../core/limits.js';
import { problems } from '../../formats/problem.js';
import type { Db } from '../../workspace/query.js';
import type { Manifest } from '../manifest.js';
import type { Delivery, Gap } from '../target.js';

export function depthOf(delivery: Delivery | undefined): number {
  return delivery ? depthOf(delivery.parent) + 1 : 0;
}

/** Says that a Kustomization or an Application was not followed. */
export function pastLimit(db: Db, { kind, at }: Manifest): Gap {
  db.note(problems, {
    kind: 'limit',
    at,
    message: `This ${kind} was not followed: its root leads to more than ${LIMITS.deliveries}, or more than ${LIMITS.deliveryDepth} deep`,
    help: 'What it applies was not checked. Split the root, or exclude the file in .cluster-preflight.yml.',
  });
  return { kind: 'broken', at };
}
