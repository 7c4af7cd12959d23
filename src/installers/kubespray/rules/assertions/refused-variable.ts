import { replace } from '../../../../core/fix.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { ALWAYS, CALICO, WITH_METALLB, type Feature } from './features.js';
import { defined } from './written.js';

interface Refusal {
  readonly advice: string;
  /** For one that a role refuses in every release. The release tables list the others. */
  readonly by?: Feature;
  readonly isSkippable?: boolean;
  readonly renamedTo?: string;
}

const IPIP = { by: CALICO, isSkippable: true, advice: 'Set calico_ipip_mode to Always, CrossSubnet or Never instead.' };
const RENAMED = 'Its name had a typo, which has been corrected.';

const REFUSALS: ReadonlyMap<string, Refusal> = new Map<string, Refusal>([
  ['ipip', IPIP],
  ['ipip_mode', IPIP],
  [
    'calcio_ipam_autoallocateblocks',
    { by: CALICO, isSkippable: true, advice: RENAMED, renamedTo: 'calico_ipam_autoallocateblocks' },
  ],
  [
    'matallb_auto_assign',
    { by: WITH_METALLB, advice: 'Write metallb_auto_assign or, from 2.22, auto_assign in the pool.' },
  ],
  [
    'containerd_config',
    { isSkippable: true, advice: 'Use the containerd_* variables, such as containerd_extra_args, instead.' },
  ],
  ['etcd_kubeadm_enabled', { advice: 'Remove it. If it was true, set etcd_deployment_type: kubeadm.' }],
]);

export default defineAssertion({
  id: 'kubespray/refused-variable',
  summary: 'No variable is set that Kubespray asserts to be undefined.',
  example: withVariables('etcd_kubeadm_enabled: true', 'etcd_deployment_type: kubeadm', '2.28.1'),
  *failures(cluster) {
    const { release, first } = cluster;
    for (const name of new Set([...REFUSALS.keys(), ...release.tables.rows('refused').keys()])) {
      const { advice = 'Remove it.', by, isSkippable, renamedTo } = REFUSALS.get(name) ?? {};
      const cause = defined(first, name);
      if (cause && (by ?? ALWAYS)(cluster))
        yield {
          causes: [cause],
          fails: (build) => by !== undefined || build.lists('refused', name),
          isSkippable,
          wasAccepted: true,
          message: `${name} is set, and ${release.name} refuses it whatever its value`,
          help: `An assertion stops the run, calling the variable deprecated or removed. ${advice}`,
          fix: renamedTo === undefined ? undefined : replace(cause, renamedTo, 'safe'),
        };
    }
  },
});
