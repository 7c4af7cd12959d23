import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { stringAt } from '../../../core/value.js';
import { machineEntries, machineMaps, NODE_TYPES } from '../machine-maps.js';
import { hetznerFile } from './examples.js';

export default defineRule({
  id: 'terraform/node-type',
  on: machineMaps,
  severity: 'warning',
  summary: 'Each machine has a node_type that the module knows.',
  example: { wrong: hetznerFile('zone = "fsn1"', 'Worker'), right: hetznerFile('zone = "fsn1"') },
  check(inputs, report) {
    for (const [name, { value }] of machineEntries(inputs)) {
      const type = stringAt(value, 'node_type');
      if (!type || NODE_TYPES.has(type.value)) continue;
      // An edited module may have types of its own.
      const meant = /^control[-_]?plane$/i.test(type.value) ? 'master' : didYouMean(type.value, NODE_TYPES.keys());
      if (meant === undefined) continue;
      report({
        at: type,
        message: `${quote(name)} has the node_type ${quote(type.value)}, which Kubespray's modules do not know; did you mean "${meant}"?`,
        help: 'The machine would be silently left out of the inventory. Use "master" or "worker".',
        fix: replaceWithin(type, type.value, meant, 'unsafe'),
      });
    }
  },
});
