import { defineRule } from '../../../../core/rule.js';
import { entriesAt } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { LABEL_FORM, isLabelKey, isLabelValue } from '../../../../kubernetes/labels.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';
import { literalText } from './labels.js';

export default defineRule({
  id: 'kubespray/node-label',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'Each key and value of node_labels is one that Kubernetes accepts.',
  example: withVariables('node_labels:\n  site: Hall/2', 'node_labels:\n  site: hall-2'),
  check({ definitions, inventory }, report) {
    for (const [{ name }, settings] of definitions) {
      if (name !== 'node_labels' || !inventory.groupsOf(settings.host).some((group) => group.name === 'k8s_cluster'))
        continue;
      for (const { key, value } of entriesAt(settings.written(name)?.value).values()) {
        const [keyText, valueText] = [literalText(key), literalText(value)];
        const help = `Kubespray fails at "Set label to node", after the cluster is up. ${LABEL_FORM}`;
        if (keyText !== undefined && !isLabelKey(keyText))
          report({ at: key, message: `${quote(keyText)} in node_labels is not a valid label key`, help });
        else if (valueText !== undefined && !isLabelValue(valueText))
          report({ at: value, message: `${quote(valueText)} in node_labels is not a valid label value`, help });
      }
    }
  },
});
