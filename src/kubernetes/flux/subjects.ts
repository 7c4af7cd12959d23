import { defineQuery, type Db } from '../../workspace/query.js';
import { fluxTargets } from './roots.js';
import type { FluxDelivery, FluxTarget } from './tree.js';

export interface FluxCluster {
  readonly db: Db;
  readonly target: FluxTarget;
}

export const fluxClusters = defineQuery('clusters under Flux', (db) =>
  db.get(fluxTargets).map((target): FluxCluster => ({ db, target })),
);

export const fluxDeliveries = defineQuery('applied Flux Kustomizations', (db) =>
  db
    .get(fluxClusters)
    .flatMap((cluster) =>
      cluster.target.deliveries.map((delivery): FluxCluster & FluxDelivery => ({ ...cluster, ...delivery })),
    ),
);
