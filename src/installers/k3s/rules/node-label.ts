import type { Diagnostic } from '../../../core/diagnostic.js';
import type { Known } from '../../../core/fact.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { hasValidEffect, isReservedLabel, labelFault, parseLabel, parseTaint } from '../../../kubernetes/labels.js';
import { subjectsOf } from '../models.js';
import { knownParts } from '../node.js';
import type { Product } from '../product.js';
import { faultIn } from '../releases.js';
import { configExample } from './examples.js';

function faultOfLabel({ value, at }: Known<string>): Diagnostic | undefined {
  const label = parseLabel(value, at);
  if (isReservedLabel(label.key))
    return {
      at,
      message: `A node may not give itself the label ${quote(label.key)}`,
      help: 'The kubelet exits with "unknown \'kubernetes.io\' or \'k8s.io\' labels specified with --node-labels". Set it with "kubectl label" after the node has joined.',
    };
  return labelFault(label);
}

function faultOfTaint({ value: text, at }: Known<string>): Diagnostic | undefined {
  const taint = parseTaint(text, at);
  if (!hasValidEffect(taint))
    return {
      at,
      message: `The taint ${quote(text)} does not end in :NoSchedule, :PreferNoSchedule or :NoExecute`,
      help: 'The kubelet exits with "invalid taint spec" or "invalid taint effect", or the node is refused. Write key=value:Effect.',
    };
  return labelFault(taint);
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/node-label`,
    on: subjectsOf(product).nodes,
    severity: 'error',
    summary: `The labels and taints of a ${product.title} node are ones that the kubelet can register.`,
    example: configExample(
      product,
      'node-label:\n  - node-role.kubernetes.io/storage=true',
      'node-label:\n  - example.com/storage=true',
    ),
    check(node, report) {
      for (const [option, faultOf] of [
        ['node-label', faultOfLabel],
        ['node-taint', faultOfTaint],
      ] as const) {
        for (const item of knownParts(node, option).filter(({ value }) => value !== '')) {
          const fault = faultOf(item);
          if (fault) faultIn(node.release, fault).forEach(report);
        }
      }
    },
  });
