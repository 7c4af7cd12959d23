import { defineRule } from '../../../../core/rule.js';
import { itemsAt } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';
import { isLabelKey, isLabelValue, LABEL_FORM, literalText } from './labels.js';

const TAINT = /^([^=:]+)(?:=([^=:]*))?:(?:NoSchedule|PreferNoSchedule|NoExecute)$/;

function isTaint(text: string): boolean {
  const [, key = '', value = ''] = TAINT.exec(text) ?? [];
  // A final hyphen has kubectl remove a taint.
  return text.endsWith('-') || (isLabelKey(key) && isLabelValue(value));
}

export default defineRule({
  id: 'kubespray/node-taint',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'Each item of node_taints is key=value:Effect, with an effect that Kubernetes has.',
  example: withVariables('node_taints:\n  - dedicated=db', 'node_taints:\n  - dedicated=db:NoSchedule'),
  check({ definitions, inventory }, report) {
    for (const [{ name }, settings] of definitions) {
      if (name !== 'node_taints' || !inventory.groupsOf(settings.host).some((group) => group.name === 'k8s_cluster'))
        continue;
      for (const item of itemsAt(settings.written(name)?.value)) {
        const text = literalText(item);
        // The items are joined with spaces or commas, so one item may hold several.
        if (!text || text.split(/[\s,]+/).every(isTaint)) continue;
        report({
          at: item,
          message: `${quote(text)} in node_taints is not a valid taint`,
          help: `kubectl and the kubelet refuse it. Write key=value:Effect or key:Effect, where the effect is NoSchedule, PreferNoSchedule or NoExecute. ${LABEL_FORM}`,
        });
      }
    }
  },
});
