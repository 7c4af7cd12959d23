import { releaseFinders } from '../kubernetes/shapes/index.js';
import type { System } from '../repo/system.js';
import { supply } from '../workspace/query.js';
import { clustersOfFile } from './assemble.js';

/** Tells the rules about Kubernetes objects which release each manifest is applied to. */
export const manifestReleases: System = {
  name: 'manifest-releases',
  rules: [],
  supplies: [
    supply(releaseFinders, (db) => {
      const clustersOf = db.get(clustersOfFile);
      return [
        (path) =>
          clustersOf(path).flatMap(({ name, kubernetesVersion: version }) =>
            version.known ? { cluster: name, version } : [],
          ),
      ];
    }),
  ],
};
