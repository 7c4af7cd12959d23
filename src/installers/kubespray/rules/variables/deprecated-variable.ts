import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import type { Build } from '../../release/tables.js';
import { withVariables } from '../example.js';

const DEPRECATED = [
  {
    name: 'etcd_kubeadm_enabled',
    isIn: (build: Build) => build.does('reads-etcd-kubeadm-switch'),
    help: 'Kubespray 2.28 refuses it, and later releases ignore it. Set etcd_deployment_type to kubeadm instead.',
  },
  {
    name: 'enable_dual_stack_networks',
    isIn: (build: Build) => build.reads('ipv6_stack'),
    help: 'From 2.28 it is only the default of ipv6_stack. Set that instead.',
  },
];

export default defineRule({
  id: 'kubespray/deprecated-variable',
  on: kubesprayClusters,
  severity: 'notice',
  summary: 'A deprecated variable that has a replacement is not turned on.',
  example: withVariables('enable_dual_stack_networks: true', 'ipv6_stack: true', '2.28.0'),
  check({ first, release }, report) {
    for (const { name, isIn, help } of DEPRECATED) {
      const at = first.definition(name);
      if (at && first.on(name) && release.every(isIn)) report({ at, message: `${name} is deprecated`, help });
    }
  },
});
