export const node = (product, name, ...lines) => ({
  [`nodes/${name}/etc/rancher/${product}/config.yaml`]: `${lines.join('\n')}\n`,
});

/** One node of unknown role. */
export const k3s = (...lines) => node('k3s', 'pine', ...lines);
export const rke2 = (...lines) => node('rke2', 'pine', ...lines);

export const dropIn = (name, ...lines) => ({
  [`nodes/pine/etc/rancher/k3s/config.yaml.d/${name}.yaml`]: `${lines.join('\n')}\n`,
});

export const TOKEN = 'token-file: /etc/token';
export const JOIN = `server: https://10.8.0.11:6443\n${TOKEN}`;
export const first = (...lines) => node('k3s', 'server-1', 'cluster-init: true', 'node-ip: 10.8.0.11', ...lines);
export const second = (...lines) => node('k3s', 'server-2', JOIN, 'node-ip: 10.8.0.12', ...lines);
export const agent = (...lines) => ({
  ...node('k3s', 'fir', ...lines),
  'nodes/fir/install.env': 'INSTALL_K3S_EXEC=agent\n',
});

/** An inventory for k3s-ansible. A variable's text goes on after its colon; null leaves it out. */
export function official(variables = {}, servers = ['10.8.0.11:'], agents = ['10.8.0.21:']) {
  const hosts = (names) => names.map((name) => `        ${name}\n`).join('');
  const lines = Object.entries({ k3s_version: 'v1.32.5+k3s1', api_endpoint: '10.8.0.10', ...variables })
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `    ${name}: ${value.replaceAll('\n', '\n      ')}\n`);
  const groups = `    server:\n      hosts:\n${hosts(servers)}    agent:\n      hosts:\n${hosts(agents)}`;
  return { 'inventory.yml': `k3s_cluster:\n  children:\n${groups}  vars:\n${lines.join('')}` };
}

/** An inventory with two groups, and variables for all. */
export function grouped([servers, agents], variables, count = 1) {
  const hosts = Array.from({ length: count }, (_, index) => `10.8.0.1${index + 1}\n`).join('');
  return {
    'lab/hosts.ini': `[${servers}]\n${hosts}[${agents}]\n10.8.0.21\n[k3s_cluster:children]\n${servers}\n${agents}\n`,
    'lab/group_vars/all.yml': `${variables}\n`,
  };
}

export const lablabs = (variables, count = 1) =>
  grouped(['masters', 'workers'], `rke2_version: v1.32.5+rke2r1\n${variables}`, count);

export const xanmanning = (variables) => ({
  ...grouped(['control', 'rest'], `k3s_release_version: stable\n${variables}`),
  'lab/group_vars/control.yml': 'k3s_control_node: true\n',
});
