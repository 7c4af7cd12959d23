import type { Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import type { ToolRelease } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { isKnown, type Known } from '../../../core/fact.js';
import type { Window } from '../../../core/version.js';
import { configExample, faultIn, having, knownParts, lacking, partsOf, subjectsOf } from '../../k3s/index.js';
import { RKE2 } from '../rke2.js';

const CHOICES = {
  cni: ['canal', 'calico', 'cilium', 'flannel', 'none'],
  'ingress-controller': ['ingress-nginx', 'traefik', 'none'],
};

const WITHOUT_FLANNEL = lacking('1.26.14', '1.27.11', '1.28.7', '1.29.2');
/** Before these, the option is skipped. */
const INGRESS_CHECKED = having('1.27.16', '1.28.12', '1.29.7', '1.30.3').map((window) => ({
  until: '1.36',
  ...window,
}));
const WITHOUT_TRAEFIK = INGRESS_CHECKED.slice(0, -1);
const OWN_INGRESS_CLASS: Window = { since: '1.36' };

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

function choiceFaults(item: Known<string>, choices: readonly string[], release: ToolRelease): Diagnostic[] {
  const isPlugin = item.name === 'cni';
  if (choices.includes(item.value) || (isPlugin && item.value === 'multus')) {
    const tooOld = { flannel: WITHOUT_FLANNEL, traefik: WITHOUT_TRAEFIK }[item.value];
    const message = `This release of RKE2 has no ${item.name} ${quote(item.value)}`;
    const help = `RKE2 exits with "Invalid value ${item.value} for --${item.name} flag". Use a newer release.`;
    return tooOld ? faultIn(release, { at: item, message, help, identity: `new ${item.value}` }, tooOld) : [];
  }
  const fault = unknownChoice(item, choices);
  if (isPlugin) return faultIn(release, fault);
  const help =
    'From 1.36 on, RKE2 installs no controller for it and only makes it the default ingress class; older releases exit with "Invalid value". Choose one of these, or none to bring your own.';
  return [
    ...faultIn(release, fault, INGRESS_CHECKED),
    ...faultIn(release, { ...fault, severity: 'warning', help }, [OWN_INGRESS_CLASS]),
  ];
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
      for (const item of knownParts(node, option).filter(({ value }) => !value.startsWith('$')))
        choiceFaults(item, choices, node.release).forEach(report);
    }
    const plugins = partsOf(node, 'cni');
    const fault = plugins.every(isKnown) ? orderFault(plugins.map(({ value }) => value)) : undefined;
    if (fault && isKnown(plugins[0]))
      faultIn(node.release, {
        at: plugins[0],
        message: fault[0],
        help: `RKE2 exits with "${fault[1]}". Name one plugin, or multus and then one plugin.`,
      }).forEach(report);
  },
});
