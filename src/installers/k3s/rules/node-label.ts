import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { labelFault } from '../../../kubernetes/components/index.js';
import { subjectsOf } from '../models.js';
import { knownParts } from '../node.js';
import type { Product } from '../product.js';
import { faultIn } from '../releases.js';
import { configExample } from './examples.js';

type Fault = Omit<Diagnostic, 'at'> | undefined;

const RESERVED = /^([^/]*\.)?(kubernetes|k8s)\.io\//;
/** The labels of those namespaces that a kubelet may give its own node. */
const KUBELET_MAY_SET =
  /^([^/]*\.)?(kubelet|node)\.kubernetes\.io\/|^(kubernetes\.io\/(hostname|os|arch)|beta\.kubernetes\.io\/(os|arch|instance-type)|(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region))$/;
const EFFECT = /^(NoSchedule|PreferNoSchedule|NoExecute)$/;

function faultOfLabel(text: string): Fault {
  const [key = '', ...rest] = text.split('=');
  if (RESERVED.test(key) && !KUBELET_MAY_SET.test(key))
    return {
      message: `A node may not give itself the label ${quote(key)}`,
      help: 'The kubelet exits with "unknown \'kubernetes.io\' or \'k8s.io\' labels specified with --node-labels". Set it with "kubectl label" after the node has joined.',
    };
  return labelFault(key.trim(), rest.join('=').trim());
}

function faultOfTaint(text: string): Fault {
  const [pair = '', effect] = text.split(':');
  const [key = '', value] = pair.split('=');
  if (effect === undefined || !EFFECT.test(effect))
    return {
      message: `The taint ${quote(text)} does not end in :NoSchedule, :PreferNoSchedule or :NoExecute`,
      help: 'The kubelet exits with "invalid taint spec" or "invalid taint effect", or the node is refused. Write key=value:Effect.',
    };
  return labelFault(key, value);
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
        for (const item of knownParts(node, option).filter(({ value }) => value !== '' && !value.includes('$'))) {
          const fault = faultOf(item.value);
          if (fault) faultIn(node.release, { at: item, ...fault }).forEach(report);
        }
      }
    },
  });
