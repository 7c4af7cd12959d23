import type { Db } from '../../workspace/query.js';
import { argoTargets } from '../argo/tree.js';
import { targets } from '../target.js';
import { ansibleReleases } from './from-ansible.js';
import { argoReleases } from './from-argo.js';
import { fluxReleases } from './from-flux.js';
import { kustomizeReleases } from './from-kustomize.js';
import type { HelmRelease } from './release.js';

export { helmReleases, type HelmRelease } from './release.js';

export function allReleases(db: Db): HelmRelease[] {
  return [
    ...db.get(targets).flatMap((target) => [...fluxReleases(db, target), ...kustomizeReleases(db, target)]),
    ...db.get(argoTargets).flatMap((target) => argoReleases(db, target)),
    ...ansibleReleases(db),
  ];
}
