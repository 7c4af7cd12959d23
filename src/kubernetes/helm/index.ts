import type { Db } from '../../workspace/query.js';
import { argoTargets } from '../argo/tree.js';
import { targets } from '../target.js';
import { ansibleReleases } from './from-ansible.js';
import { argoReleases } from './from-argo.js';
import { fluxReleases } from './from-flux.js';
import { k3sReleases, looseK3sReleases } from './from-k3s.js';
import { kustomizeReleases } from './from-kustomize.js';
import type { HelmRelease } from './release.js';

export { helmReleases, type HelmRelease } from './release.js';

export function allReleases(db: Db): HelmRelease[] {
  const all = db.get(targets);
  return [
    ...all.flatMap((target) => [
      ...fluxReleases(db, target),
      ...k3sReleases(db, target.objects, target),
      ...kustomizeReleases(db, target),
    ]),
    ...db.get(argoTargets).flatMap((target) => argoReleases(db, target)),
    ...looseK3sReleases(db, all),
    ...ansibleReleases(db),
  ];
}
