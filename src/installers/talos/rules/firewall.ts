import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { textAt, textsAt } from '../../../core/settings.js';
import { holdsUnknown } from '../../../core/unknowns.js';
import { valueAt, type Value } from '../../../core/value.js';
import { isOn, settingOf, textsOf, valuesAt } from '../config/config.js';
import { talconfigWith } from '../example.js';
import type { Machine } from '../machine.js';
import { machines } from '../projects.js';

type Need = readonly [protocol: string, port: number, what: string];

function needsOf({ config, role }: Machine): Need[] {
  const isControlPlane = role === 'controlplane';
  const hasOwnPlugin = textsOf(config, 'cluster.network.cni.name').some(({ value }) => value !== 'flannel');
  const isPlainFlannel =
    !hasOwnPlugin && settingOf(config, 'cluster.network') && !settingOf(config, 'cluster.network.cni.flannel');
  return [
    ['tcp', 50000, 'the Talos API, without which the node cannot be managed or repaired'],
    ...(isControlPlane ? [['tcp', 6443, 'the Kubernetes API'] as const] : []),
    ...(isControlPlane && isPlainFlannel ? [['udp', 4789, "Flannel's tunnel between the nodes"] as const] : []),
  ];
}

function opens(rule: Value, [protocol, port]: Need): boolean {
  const selector = valueAt(rule, 'portSelector');
  const covers = (range: string): boolean => {
    const [low = NaN, high = low] = range.split('-').map(Number);
    return low <= port && port <= high;
  };
  return (
    holdsUnknown(selector) ||
    (textAt(selector, 'protocol')?.value.toLowerCase() === protocol &&
      textsAt(selector, 'ports').some(({ value }) => covers(value)))
  );
}

function opening(ports: string): ExampleFiles {
  const rule = [
    '      - name: nodes',
    `        portSelector: { ports: [${ports}], protocol: tcp }`,
    '        ingress: [{ subnet: 10.0.0.0/24 }]',
  ];
  return talconfigWith('worker:', '  ingressFirewall:', '    defaultAction: block', '    rules:', ...rule);
}

export default defineRule({
  id: 'talos/firewall',
  on: machines,
  severity: 'warning',
  summary: 'A firewall that blocks by default opens the ports that the cluster needs.',
  example: { wrong: opening('10250'), right: opening('10250, 50000') },
  check(machine, report) {
    const { config, isWhole } = machine;
    const [action] = textsOf(config, 'NetworkDefaultActionConfig.ingress');
    // Traffic through these tunnels is not filtered.
    const hasTunnel =
      isOn(config, 'machine.network.kubespan.enabled', 'KubeSpanConfig.enabled') !== false ||
      settingOf(config, 'SideroLinkConfig');
    if (!isWhole || action?.value !== 'block' || hasTunnel) return;
    for (const need of needsOf(machine)) {
      const [protocol, port, what] = need;
      if (valuesAt(config, 'NetworkRuleConfig').some((rule) => opens(rule, need))) continue;
      if (port === 6443 && settingOf(config, 'cluster.controlPlane.localAPIServerPort', 'KubeAPIServerConfig.apiPort'))
        continue;
      const message = `The firewall blocks by default, and no rule opens ${protocol.toUpperCase()} port ${port}`;
      report({ at: action, message, help: `That is ${what}. Add a NetworkRuleConfig for it.`, identity: String(port) });
    }
  },
});
