import { testMarked } from '../../support/marked.js';
import { agent, first, JOIN, k3s, lablabs, node, official, rke2, second, xanmanning } from './files.js';

const error = { severity: 'error' };
const warning = { severity: 'warning' };
const doubted = { severity: 'warning', help: /Our data covers/ };
const installing = (line) => ({ 'nodes/pine/install.env': `${line}\n` });
const k3sAt = (version, ...lines) => ({ ...k3s(...lines), ...installing(`INSTALL_K3S_VERSION=v${version}+k3s1`) });
const rke2At = (version, ...lines) => ({ ...rke2(...lines), ...installing(`INSTALL_RKE2_VERSION=v${version}+rke2r1`) });

testMarked('k3s/option-value', {
  'the tailscale backend': k3s('flannel-backend: tailscale'),
  'any backend beside flannel-conf': k3s('flannel-backend: udp', 'flannel-conf: /etc/flannel.json'),
  'ipsec while it existed': k3sAt('1.26.9', 'flannel-backend: ipsec'),
  'ipsec once removed': [k3sAt('1.27.1', 'flannel-backend: ipsec #!'), error],
  'ipsec with no pin': [k3s('flannel-backend: ipsec #!'), { ...warning, help: /an older one accepts it/ }],
  'a backend that no release has': [k3s('flannel-backend: geneve #!'), error],
  'a backend on a covered release': [k3sAt('1.33.4', 'flannel-backend: geneve #!'), error],
  'a backend on a newer release': [k3sAt('1.39.0', 'flannel-backend: geneve #!'), doubted],
  'a backend on a channel': [
    { ...k3s('flannel-backend: geneve #!'), ...installing('INSTALL_K3S_CHANNEL=latest') },
    doubted,
  ],
  'the channel of a minor release': [
    { ...k3s('secrets-encryption-provider: kms #!'), ...installing('INSTALL_K3S_CHANNEL=v1.31') },
    error,
  ],
  'a release that the option states': [
    k3s('egress-selector-mode: all #!'),
    { ...doubted, options: { installer: 'k3s@1.40' }, also: ['config/unknown-release'] },
  ],
  'a channel in a role': [xanmanning('k3s_server:\n  egress-selector-mode: all #!'), doubted],
  'a version in the command': [
    {
      'up.sh': 'curl -sfL https://get.k3s.io | INSTALL_K3S_VERSION=v1.39.0+k3s1 sh -s - --flannel-backend=geneve #!\n',
    },
    doubted,
  ],
});

testMarked('rke2/option-value', {
  'an option that an agent skips': [
    {
      ...rke2('node-ip: 10.8.0.21', 'egress-selector-mode: all'),
      ...installing('INSTALL_RKE2_TYPE=agent'),
    },
    { also: ['rke2/option-combination'] },
  ],
  'the same on a server': [rke2('node-ip: 10.8.0.21', 'egress-selector-mode: all #!'), error],
});

testMarked('k3s/server-option-on-agent', {
  'an option of agents': agent(JOIN),
  'on a newer release': [
    { ...agent(JOIN, 'disable: traefik #!'), 'nodes/fir/version.env': 'INSTALL_K3S_VERSION=v1.39.0+k3s1\n' },
    doubted,
  ],
});

testMarked('k3s/unknown-option', {
  'an unheard-of option that a server skips': k3s('node-ip: 10.8.0.11', 'tls-san: a', 'gossip-port: 7000'),
  'a retired option while it existed': k3sAt('1.21.4', 'node-ip: 10.8.0.11', 'no-deploy: traefik'),
  'an unheard-of option on an agent': [agent(JOIN, 'gossip-port: 7000 #!'), warning],
  'an unheard-of flag': [official({ extra_server_args: '--gossip-port 7000 #!' }), warning],
});

const DATASTORE = 'datastore-endpoint: postgres://db.lab.example/k3s';
testMarked('k3s/servers-disagree', {
  'an option that the release lacks': [
    {
      ...first(),
      ...second('supervisor-metrics: true'),
      'nodes/server-2/install.env': 'INSTALL_K3S_VERSION=v1.28.10+k3s1\n',
    },
    { also: ['cluster/etcd-quorum'] },
  ],
  'servers on an external datastore': [
    { ...node('k3s', 'server-1', DATASTORE, 'node-ip: 10.8.0.11'), ...second(DATASTORE, 'disable: servicelb #!') },
    { ...warning, help: /external datastore/ },
  ],
  use_external_database: [
    official({ use_external_database: 'true' }, [
      '10.8.0.11:',
      '10.8.0.12: { extra_server_args: --secrets-encryption } #!',
    ]),
    { ...warning, also: ['k3s/inventory-joining'] },
  ],
});

testMarked('rke2/plugin-choice', {
  'flannel once it is shipped': rke2At('1.28.7', 'cni: flannel'),
  'flannel with no pin': rke2('cni: flannel'),
  'an ingress controller before the option': rke2At('1.29.6', 'cni: canal', 'ingress-controller: haproxy'),
  'flannel too early': [rke2At('1.28.6', 'cni: flannel #!'), error],
  'traefik too early': [rke2At('1.29.7', 'cni: canal', 'ingress-controller: traefik #!'), error],
  'an own ingress class on 1.35': [rke2At('1.35.7', 'cni: canal', 'ingress-controller: haproxy #!'), error],
  'an own ingress class on 1.36': [rke2At('1.36.3', 'cni: canal', 'ingress-controller: haproxy #!'), warning],
  'an own ingress class with no pin': [rke2('cni: canal', 'ingress-controller: haproxy #!'), warning],
  'a plugin on a newer release': [rke2At('1.38.0', 'cni: antrea #!'), doubted],
});

testMarked('rke2/profile', {
  'a benchmark that the release has': rke2At('1.29.15', 'cni: canal', 'profile: cis-1.23'),
  'a profile that the role leaves out': lablabs('rke2_cis_profile: none'),
  'a retired benchmark': [rke2At('1.30.6', 'cni: canal', 'profile: cis-1.23 #!'), error],
  'an old benchmark with no pin': [rke2('cni: canal', 'profile: cis-1.6 #!'), warning],
  'cis too early': [rke2At('1.27.6', 'cni: canal', 'profile: cis #!'), error],
  'etcd too early': [rke2At('1.32.5', 'cni: canal', 'profile: etcd #!'), error],
});

const splitRoles = (target) => ({
  ...node('rke2', 'etcd-1', 'node-ip: 10.8.0.11', 'disable-apiserver: true'),
  ...node('rke2', 'control-1', 'server: https://10.8.0.11:9345', 'node-ip: 10.8.0.21', 'disable-etcd: true'),
  ...node('rke2', 'etcd-2', `server: ${target}`, 'node-ip: 10.8.0.12', 'disable-apiserver: true'),
});
testMarked('rke2/cannot-join', {
  'etcd joins etcd': [
    splitRoles('https://10.8.0.11:9345'),
    { also: ['cluster/etcd-quorum', 'rke2/option-combination'] },
  ],
  'etcd joins a server without etcd': [
    splitRoles('https://10.8.0.21:9345 #!'),
    { message: /disable-etcd/, also: ['cluster/etcd-quorum', 'rke2/option-combination'] },
  ],
});

testMarked('k3s/cannot-join', {
  'one agent-token': [
    { ...first('agent-token: plum'), ...second('agent-token: plum') },
    { also: ['cluster/etcd-quorum', 'k3s/literal-token'] },
  ],
  'two agent-tokens': [
    { ...first('agent-token: plum'), ...second('agent-token: pear #!') },
    { also: ['cluster/etcd-quorum', 'k3s/literal-token'] },
  ],
  'a node that joins an agent': [
    { ...first(), ...agent(JOIN, 'node-ip: 10.8.0.21'), ...k3s('server: https://10.8.0.21:6443 #!', 'token-file: /t') },
    { message: /which is an agent/ },
  ],
});
