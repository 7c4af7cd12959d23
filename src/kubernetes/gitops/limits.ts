import { LIMITS } from '../../core/limits.js';
import { problems } from '../../formats/problem.js';
import type { Db } from '../../workspace/query.js';
import type { Manifest } from '../manifest.js';
import type { Delivery, Gap } from '../target.js';

function depthOf(delivery: Delivery | undefined): number {
  return delivery ? depthOf(delivery.parent) + 1 : 0;
}

/** Whether one more may be followed, after so many with so many objects. */
export function hasRoom(followed: number, objects: number, parent: Delivery | undefined): boolean {
  return followed < LIMITS.deliveries && objects < LIMITS.deliveredObjects && depthOf(parent) < LIMITS.deliveryDepth;
}

/** Says that a Kustomization or an Application was not followed. */
export function pastLimit(db: Db, { kind, at }: Manifest): Gap {
  db.note(problems, {
    kind: 'limit',
    at,
    message: `This ${kind} was not followed: its root is past the limit of ${LIMITS.deliveries} of them, ${LIMITS.deliveryDepth} levels or ${LIMITS.deliveredObjects} objects`,
    help: 'What it applies was not checked. Split the root, or exclude the file in .cluster-preflight.yml.',
  });
  return { kind: 'broken', at };
}
