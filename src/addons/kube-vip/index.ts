import { dependentFragments, fragments } from '../../cluster/fragment.js';
import { likeCommonObject } from '../../kubernetes/lookalikes.js';
import { lookalikes } from '../../repo/lookalikes.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { configMapFragments } from './config-maps.js';
import { generatedFragments } from './literals.js';
import { rules } from './rules/index.js';
import { serviceFragments } from './services.js';
import { workloadFragments } from './workloads.js';

export { staticPodWith } from './examples.js';
export { globalEntryFor } from './pool-value.js';
export { addKubeVipPools } from './provider-config.js';
export { leaseKubeconfigs } from './workloads.js';

export const kubeVip: System = {
  name: 'kube-vip',
  rules,
  supplies: [
    supply(lookalikes, () => [likeCommonObject('Pod|DaemonSet', /\/kube-vip/)]),
    ...[generatedFragments, configMapFragments, workloadFragments].map((part) => supply(fragments, part)),
    supply(dependentFragments, serviceFragments),
  ],
};
