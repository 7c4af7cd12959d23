import { kubernetesRoute, type Upgrader } from '../../cluster/upgrade.js';
import type { Product } from './product.js';

const FIRST_BUILD = { k3s: '+k3s1', rke2: '+rke2r1' };

export function upgraderOf({ name, coverage }: Product): Upgrader {
  return {
    installer: name,
    coverage,
    kubernetesSuffix: FIRST_BUILD[name],
    procedure: 'Upgrade the servers one at a time, and then the agents.',
    route: kubernetesRoute,
  };
}
