import { representatives, type Host, type Inventory } from '../../../ansible/index.js';
import { resolveVariable } from '../../../ansible/templating/index.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { isFullVersion } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { hostFault } from '../../../kubernetes/components/index.js';
import { CLUSTER_GROUP, k3sAnsibleInventories } from '../k3s-playbooks.js';
import { textOfVariable } from '../playbooks.js';
import { inventoryFile } from './examples.js';

const PER_HOST = new Set(['ansible_host', 'ansible_user', 'ansible_port']);

function* missing(inventory: Inventory, host: Host): Generator<Diagnostic> {
  const isSet = (name: string): boolean => inventory.variable(host, name) !== undefined;
  const unset = ['k3s_version', 'api_endpoint'].filter(
    (name) => !isSet(name) && !(name === 'k3s_version' && isSet('airgap_dir')),
  );
  // An inventory with none of the variables is for other playbooks, or is given them when it runs.
  if (inventory.hasHiddenVariables(host) || !['k3s_version', 'api_endpoint', 'token'].some(isSet)) return;
  for (const name of unset)
    yield {
      at: inventory.groups.get(CLUSTER_GROUP)?.at ?? inventory.at,
      message: `${name} is not set, and k3s-ansible has no default for it`,
      help: `Unless it is passed with -e, the play fails with "'${name}' is undefined". Set it in the vars of ${CLUSTER_GROUP}.`,
    };
}

function* malformed(inventory: Inventory, host: Host): Generator<Diagnostic> {
  const version = textOfVariable(inventory, host, 'k3s_version');
  if (version?.known && !isFullVersion(version.value, 'v', /^(-rc\d+)?\+k3s\d+$/))
    yield {
      at: version,
      message: `k3s_version ${quote(version.value)} is not the name of a K3s release`,
      help: 'The install script would fail with "Download failed". Write it in full, such as v1.33.4+k3s1.',
    };
  const endpoint = textOfVariable(inventory, host, 'api_endpoint');
  const fault = endpoint?.known ? hostFault(endpoint.value) : undefined;
  if (endpoint?.known && fault !== undefined)
    yield {
      at: endpoint,
      severity: /scheme|port/.test(fault) ? 'error' : 'warning',
      message: `api_endpoint is not a host name or an address alone: ${fault}`,
      help: 'The roles put https:// before it and api_port after it, so no node could join. Write only the host, and the port in api_port.',
    };
}

function* misplaced(inventory: Inventory, host: Host): Generator<Diagnostic> {
  for (const name of ['server_config_yaml', 'agent_config_yaml']) {
    const definition = inventory.variable(host, name);
    if (definition?.value.kind !== 'map' && definition?.value.kind !== 'list') continue;
    yield {
      at: definition,
      message: `${name} is not text, but k3s-ansible treats it as the text of config.yaml`,
      help: `Filters that expect text may fail on it. Write "${name}: |", with the options indented beneath.`,
    };
  }
  const args = resolveVariable(inventory, host, 'extra_server_args');
  const config = resolveVariable(inventory, host, 'server_config_yaml');
  const firewall = textOfVariable(inventory, host, 'manage_firewall');
  if (
    args?.kind !== 'string' ||
    (config && config.kind !== 'string') ||
    (firewall && (!firewall.known || /^(false|no)$/i.test(firewall.value)))
  )
    return;
  for (const option of ['cluster-cidr', 'service-cidr'].filter(
    (name) => args.value.includes(`--${name}`) && !config?.value.includes(name),
  ))
    yield {
      at: args,
      severity: 'notice',
      message: `--${option} is only in extra_server_args, where the firewall tasks do not look`,
      help: `With ufw or firewalld running, they would allow the default range instead. Set ${option} in server_config_yaml.`,
    };
}

export default defineRule({
  id: 'k3s/inventory-variables',
  on: k3sAnsibleInventories,
  severity: 'warning',
  summary: 'The variables of a k3s-ansible inventory are set as its roles need them.',
  example: { wrong: inventoryFile({ api_endpoint: 'https://10.0.0.11:6443' }), right: inventoryFile({}) },
  check({ inventory, members: { servers, agents } }, report) {
    const inside = new Set(inventory.hostsOf(CLUSTER_GROUP));
    for (const host of representatives(
      inventory,
      [...servers, ...agents].filter((each) => inside.size === 0 || inside.has(each)),
      PER_HOST,
    ))
      for (const fault of [missing, malformed, misplaced].flatMap((find) => [...find(inventory, host)])) report(fault);
  },
});
