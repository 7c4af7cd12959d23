import type { Known } from '../../../core/fact.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, textAt } from '../../../core/settings.js';
import type { Span } from '../../../core/source-file.js';
import { entriesAt, itemsAt } from '../../../core/value.js';
import { labelFault } from '../../../kubernetes/labels.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const REFUSED =
  'Kubernetes refuses the update, so the node gets none of its labels and taints ("Failed to sync labels").';

export default defineRule({
  id: 'rke/node-label',
  on: rkeConfigs,
  severity: 'warning',
  summary: "A node's labels and taints are ones that Kubernetes accepts.",
  example: { wrong: clusterWith('', 'labels:', '  rack: row 4'), right: clusterWith('', 'labels:', '  rack: row-4') },
  check({ nodes }, report) {
    const check = (at: Span, key: string, value: Known<string> | undefined): void => {
      const fault = labelFault({ at, key, value: value?.value });
      if (fault) report({ ...fault, help: `${REFUSED} ${fault.help}` });
    };
    for (const node of nodes) {
      for (const [name, { key }] of entriesAt(node, 'labels')) check(key, name, textAt(node, 'labels', name));
      for (const taint of itemsAt(node, 'taints').filter(({ kind }) => kind === 'map')) {
        const key = textAt(taint, 'key');
        const missing = ['key', 'effect'].find((name) => isUnsetAt(taint, name));
        if (missing !== undefined)
          report({ at: keyNear(taint), message: `This taint has no ${missing}`, help: `${REFUSED} Add it.` });
        else if (key) check(key.at, key.value, textAt(taint, 'value'));
      }
    }
  },
});
