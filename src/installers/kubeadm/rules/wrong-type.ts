import { defineRule } from '../../../core/rule.js';
import { withSymptom } from '../../../formats/schema/index.js';
import { ofKinds } from '../argument-lists.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

export default defineRule({
  id: 'kubeadm/wrong-type',
  on: kubeadmConfigs,
  severity: 'error',
  summary: 'Each value has the type that kubeadm decodes it into.',
  example: {
    wrong: clusterWith('apiServer:\n  extraArgs:\n    - name: audit-log-maxage\n      value: 30'),
    right: clusterWith('apiServer:\n  extraArgs:\n    - name: audit-log-maxage\n      value: "30"'),
  },
  check({ documents }, report) {
    for (const document of documents) {
      for (const violation of ofKinds(document, 'type'))
        report(withSymptom(violation, 'kubeadm refuses the file ("cannot unmarshal").'));
    }
  },
});
