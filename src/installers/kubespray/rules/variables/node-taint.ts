import { defineRule } from '../../../../core/rule.js';
import { itemsAt } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { LABEL_FORM, hasValidEffect, labelFault, parseTaint, type Taint } from '../../../../kubernetes/labels.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';
import { literalText } from './labels.js';

const isValid = (taint: Taint): boolean => hasValidEffect(taint) && !labelFault(taint);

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
        // The items are joined with spaces or commas, so one item may hold several. A final hyphen removes a taint.
        if (!text || text.split(/[\s,]+/).every((each) => each.endsWith('-') || isValid(parseTaint(each, item))))
          continue;
        report({
          at: item,
          message: `${quote(text)} in node_taints is not a valid taint`,
          help: `kubectl and the kubelet refuse it. Write key=value:Effect or key:Effect, where the effect is NoSchedule, PreferNoSchedule or NoExecute. ${LABEL_FORM}`,
        });
      }
    }
  },
});
