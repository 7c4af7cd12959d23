import { defineRule } from '../../../../core/rule.js';
import { valueAt } from '../../../../core/value.js';
import { listOf } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';

const ENFORCED = 'kubelet_enforce_node_allocatable';
const BOTH = `${ENFORCED}: pods,kube-reserved`;
const OTHER_WAYS = ['kubelet_custom_flags', 'kubelet_node_custom_flags', 'kubelet_node_config_extra_args'];

export default defineRule({
  id: 'kubespray/enforced-reservation',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'A reservation that the kubelet is to enforce is turned on, so that it has a cgroup.',
  example: withVariables(BOTH, `${BOTH}\nkube_reserved: true`),
  check({ nodes }, report) {
    for (const settings of nodes) {
      const enforced = settings.text(ENFORCED);
      if (!enforced.known || !OTHER_WAYS.every((name) => settings.lacks(name))) continue;
      const extra = settings.get('kubelet_config_extra_args');
      const scopes = ['kube', 'system'].filter((scope) => {
        const isEnforced = enforced.value.split(',').some((item) => item.trim() === `${scope}-reserved`);
        const hasCgroup = extra && (!extra.known || valueAt(extra.value, `${scope}ReservedCgroup`));
        return isEnforced && !hasCgroup && settings.off(`${scope}_reserved`);
      });
      const named = (ending: string): string => listOf(scopes.map((scope) => scope + ending));
      if (scopes.length > 0)
        report({
          at: enforced,
          message: `${ENFORCED} lists ${named('-reserved')}, but ${named('_reserved')} ${scopes.length > 1 ? 'are' : 'is'} off`,
          help: `The kubelet lacks ${named('ReservedCgroup')}, and does not start. Turn on ${named('_reserved')}, or shorten the list.`,
        });
    }
  },
});
