import { loadManifests, mayHoldManifests } from '../kubernetes/index.js';
import type { System } from '../system.js';
import { assembleConfigMaps, listConfigMaps } from './config-maps.js';
import { loadGenerated, mayGenerateConfigMap } from './literals.js';
import { rules } from './rules/index.js';
import { assembleServices, mayAskForAddress, serviceFiles } from './services.js';
import { assembleWorkloads, WORKLOAD_OWNER, workloads } from './workloads.js';

export { staticPodWith } from './examples.js';
export { globalEntryFor } from './pool-value.js';
export { addKubeVipPools } from './provider-config.js';
export { leaseKubeconfigs } from './workloads.js';

export const kubeVip: System = {
  name: 'kube-vip',
  rules,
  recognises: (file) =>
    mayGenerateConfigMap(file) ||
    (mayHoldManifests(file) && (WORKLOAD_OWNER.isOwn(file.text) || mayAskForAddress(file))),
  load(files, context) {
    for (const file of files) {
      if (mayAskForAddress(file)) context.add(serviceFiles, file);
      if (mayGenerateConfigMap(file)) loadGenerated(file, context);
      else if (WORKLOAD_OWNER.isOwn(file.text))
        for (const manifest of loadManifests(file, context, WORKLOAD_OWNER) ?? []) context.add(workloads, manifest);
    }
  },
  derive: listConfigMaps,
  assemble(context) {
    assembleConfigMaps(context);
    assembleWorkloads(context);
    assembleServices(context);
  },
};
