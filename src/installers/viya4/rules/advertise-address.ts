import { resolveVariable } from '../../../ansible/templating/index.js';
import { parseAddress } from '../../../core/addresses.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { deployments } from '../deployment.js';
import { inventoryWith } from '../examples.js';
import { GROUPS } from '../nodes.js';
import { scalarText } from '../settings.js';
import { KUBEADM_TEMPLATE } from '../upstream.js';

/** A default after it changes nothing: `ansible_host` is always defined. */
const FROM_ANSIBLE_HOST = /^[ \t]*advertiseAddress: *["']?\{\{ *ansible_host *(?:\| *(?:default|d)\([^\n}]*)?\}\}/m;
/** The only release whose template does so. */
const AFFECTED_RELEASE = '3.16.0';

export default defineRule({
  id: 'viya4/advertise-address',
  on: deployments,
  severity: 'error',
  summary:
    "Where kubeadm's advertise address comes from ansible_host, the first control plane host has an IP address there.",
  example: {
    given: { [KUBEADM_TEMPLATE]: 'localAPIEndpoint:\n  advertiseAddress: "{{ ansible_host }}"\n' },
    wrong: inventoryWith({ k8s_control_plane: 'cp1.viya.example.com' }),
    right: inventoryWith({ k8s_control_plane: 'cp1.viya.example.com ansible_host=10.20.0.11' }),
  },
  check({ inventory, upstream, variables }, report) {
    const host = inventory?.hostsOf(GROUPS.controlPlane)[0];
    if (!inventory || !host || inventory.hasHiddenVariables(host)) return;
    const template = upstream?.read(KUBEADM_TEMPLATE);
    const use = template && FROM_ANSIBLE_HOST.exec(template.text);
    if (template ? !use : variables?.release !== AFFECTED_RELEASE) return;
    const given = resolveVariable(inventory, host, 'ansible_host');
    const address = given ? scalarText(given) : host.name;
    if (address === undefined || parseAddress(address)) return;
    report({
      at: given ?? host.at,
      message: `${quote(address)} is not an IP address, but it becomes the API server's advertise address, through ansible_host`,
      help: 'kubeadm init stops with "couldn\'t use it as apiserver-advertise-address, must be ipv4 or ipv6 address". Set ansible_host to the IP address of this host, or move to viya4-iac-k8s v3.16.1 or later.',
      related:
        template && use
          ? [{ at: template.span(use.index, use.index + use[0].length), message: 'The template that uses it' }]
          : [],
    });
  },
});
