import { etcdType } from '../../derived.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { stated, stopsWith } from './wording.js';

const RUNTIME = 'container_manager';

/** Sandboxes, and the runtimes that cannot run them. */
const SANDBOXES = [
  { name: 'kata_containers_enabled', refuses: ['docker'], words: 'support only for containerd and crio-o' },
  { name: 'gvisor_enabled', refuses: ['docker', 'crio'], words: 'support only compatible with containerd' },
];

export default defineAssertion({
  id: 'kubespray/container-runtime',
  summary: 'The container runtime can run etcd and the sandboxes that are asked for.',
  example: withVariables('etcd_deployment_type: docker', 'etcd_deployment_type: host', '2.30.0'),
  *failures(cluster) {
    for (const settings of cluster.etcd) {
      const [type, runtime] = [etcdType(settings, cluster), settings.is(RUNTIME, 'containerd', 'crio')];
      if (type.known && type.value === 'docker' && runtime)
        yield {
          causes: [type, runtime],
          wasAccepted: runtime.isDefault,
          message: `${stated(type)}, but ${stated(runtime)} on the etcd hosts`,
          help: 'Docker is not installed there, and Kubespray stops at "Stop if etcd deployment type is not host or kubeadm when container_manager != docker" or "The selected choice is not supported". Set etcd_deployment_type: host.',
        };
    }
    for (const settings of cluster.nodes)
      for (const { name, refuses, words } of SANDBOXES) {
        const [sandbox, runtime] = [settings.on(name), settings.is(RUNTIME, ...refuses)];
        if (sandbox && runtime)
          yield {
            causes: [sandbox, runtime],
            message: `${stated(sandbox)}, but ${stated(runtime)}`,
            help: `${stopsWith(`${name} ${words}`)} Turn it off, or use containerd.`,
          };
      }
  },
});
