import type { Build } from '../../release/tables.js';
import { defineRule } from '../../../../core/rule.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';

const RESERVED = /^(kube|system)_(?:master_)?(?:cpu|memory|ephemeral_storage|pid)_reserved$/;
const QUANTITY = /^\+?(?:\d+\.?\d*|\.\d+)(?:[KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$/;
const reserving = (amount: string): string => `kube_reserved: true\nkube_memory_reserved: ${amount}`;

export default defineRule({
  id: 'kubespray/reserved-quantity',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'What is reserved for Kubernetes and the system is written as a Kubernetes quantity.',
  example: withVariables(reserving('512MB'), reserving('512Mi'), '2.30.0'),
  check({ definitions, release }, report) {
    for (const [{ name }, settings] of definitions) {
      const scope = RESERVED.exec(name)?.[1];
      const amount = scope === undefined ? undefined : settings.text(name);
      if (!amount?.known || QUANTITY.test(amount.value) || /^$|[${"']/.test(amount.value)) continue;
      const reads = (build: Build): boolean => build.reads(name);
      const mayBeOff = release.mayDo('gates-reservations') && !settings.on(`${scope ?? ''}_reserved`);
      if (release.every(reads))
        report(
          release.judge(
            {
              at: amount,
              message: `${name} ${quote(amount.value)} is not a Kubernetes quantity`,
              help: 'The kubelet does not start with it. Write a number with no space and a suffix such as m, Mi or Gi, not MB or GB.',
            },
            (build) => reads(build) && !mayBeOff,
          ),
        );
    }
  },
});
