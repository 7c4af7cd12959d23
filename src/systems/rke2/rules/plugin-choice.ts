import type { Diagnostic } from '../../../finding/diagnostic.js';
import { replaceWithin } from '../../../finding/fix.js';
import { defineRule } from '../../../finding/rule.js';
import { didYouMean } from '../../../finding/suggest.js';
import { listOf, quote } from '../../../finding/wording.js';
import { isKnown, type Known } from '../../../source/fact.js';
import { configExample, knownParts, partsOf, subjectsOf } from '../../k3s/index.js';
import { RKE2 } from '../rke2.js';

const CHOICES = {
  cni: ['canal', 'calico', 'cilium', 'flannel', 'none'],
  'ingress-controller': ['ingress-nginx', 'traefik', 'none'],
};

function unknownChoice(item: Known<string>, choices: readonly string[]): Diagnostic {
  const meant =
    didYouMean(item.value, choices) ??
    choices.find((choice) => choice.includes(item.value) || item.value.includes(choice));
  return {
    at: item,
    message: `${item.name} ${quote(item.value)} is not ${listOf(choices, 'or')}`,
    help: `RKE2 exits with "Invalid value ${item.value} for --${item.name} flag". Choose one of these, or none to bring your own.`,
    fix: meant === undefined ? undefined : replaceWithin(item, item.value, meant, 'unsafe'),
  };
}

function orderFault(names: readonly string[]): readonly [message: string, symptom: string] | undefined {
  if (names.length > 2) return ['cni has more than two values', 'must specify 1 or 2 values'];
  if (names.at(-1) === 'multus' && new Set(names).size === 1)
    return ['cni has multus alone', 'multus must be used alongside another primary cni selection'];
  return names.length === 2 && names[0] !== 'multus'
    ? [
        'cni has two values, and multus is not the first',
        'may only provide multiple values if multus is the first value',
      ]
    : undefined;
}

export default defineRule({
  id: 'rke2/plugin-choice',
  on: subjectsOf(RKE2).nodes,
  severity: 'error',
  summary: 'cni is one plugin that RKE2 ships, optionally after multus, and ingress-controller is one that it ships.',
  example: configExample(RKE2, 'cni: [cilium, multus]', 'cni: [multus, cilium]'),
  check(node, report) {
    // An agent skips both options.
    if (node.role === 'agent') return;
    for (const [option, choices] of Object.entries(CHOICES)) {
      const accepted = option === 'cni' ? [...choices, 'multus'] : choices;
      for (const item of knownParts(node, option))
        if (!accepted.includes(item.value) && !item.value.startsWith('$')) report(unknownChoice(item, choices));
    }
    const plugins = partsOf(node, 'cni');
    const fault = plugins.every(isKnown) ? orderFault(plugins.map(({ value }) => value)) : undefined;
    if (fault && isKnown(plugins[0]))
      report({
        at: plugins[0],
        message: fault[0],
        help: `RKE2 exits with "${fault[1]}". Name one plugin, or multus and then one plugin.`,
      });
  },
});
