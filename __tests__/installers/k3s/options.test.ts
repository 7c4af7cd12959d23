import { testMarked } from '../../support/marked.js';
import { agent, dropIn, first, grouped, JOIN, k3s, lablabs, node, official, rke2, TOKEN, xanmanning } from './files.js';

const error = { severity: 'error' };
const warning = { severity: 'warning' };
const fixedTo = (files) => ({ fixed: files });

testMarked('k3s/unknown-option', {
  'an option that is near none': k3s('cluster-init: true', 'quantum-scheduler: true'),
  'a key that appends': k3s('tls-san+: [a.example.com]'),
  underscores: [k3s('tls_san: [a] #!'), { ...warning, ...fixedTo(k3s('tls-san: [a] #!')) }],
  'a plural': [k3s('node-labels: [a=b] #!'), { message: /"node-label"/ }],
  'leading dashes': [k3s('--cluster-init: true #!'), error],
  'a typo that stops an agent': [agent(JOIN, 'node-labels: [a=b] #!'), error],
  'a removed option': [k3s('cluster-init: true', 'no-deploy: traefik #!'), { message: /disable/ }],
  'a switch for a component': [k3s('cluster-init: true', 'disable-traefik: true #!'), { message: /under disable/ }],
  'a separate IPv6 range': [k3s('cluster-init: true', 'cluster-cidr-ipv6: fd00::/56 #!'), { message: /both ranges/ }],
  'a typo in embedded text': official({ server_config_yaml: '|\ndisable: traefik\ntls-sans: a #!' }),
  'a typo beside a fact': official({
    server_config_yaml: '|\nnode-ip: {{ ansible_default_ipv4.address }}\ntls-sans: a #!',
  }),
  'a typo in text that differs by host': official(
    { agent_config_yaml: '|\nnode-name: {{ inventory_hostname }}\nnode-labels: a=b #!' },
    undefined,
    ['oak:', 'a-much-longer-name-than-the-template-has:'],
  ),
  'text that Jinja shapes': official({ server_config_yaml: '|\n{% if ansible_x %}\ntls-sans: a\n{% endif %}' }),
  'a typo in arguments': [official({ extra_server_args: '--disable traefik --tls-sans a #!' }), error],
  'a typo in arguments beside a fact': official({ extra_server_args: '--node-ip {{ ansible_x }} --tls-sans a #!' }),
  "a component's flag in arguments": official({ extra_server_args: '--kubelet-arg --node-labels=a=b' }),
  'a typo in k3s_server': xanmanning('k3s_server:\n  disable: [traefik]\n  tls-sans: [a] #!'),
  "a typo in the defaults of the owner's role": {
    'roles/kube/defaults/main.yml': 'k3s_server_config:\n  cluster-init: true\n  tls-sans: [a] #!\n',
  },
  "keys that the owner's role translates": {
    ...k3s('cluster-init: true'),
    'roles/kube/defaults/main.yml': 'k3s_config:\n  disable: [traefik]\n  tls_san: [a]\n',
  },
});

testMarked('rke2/unknown-option', {
  'its own options': rke2('cni: cilium', 'profile: cis', 'kube-apiserver-extra-mount: [/a:/a]'),
  'options of K3s': [rke2('cni: canal', 'cluster-init: true #!', 'flannel-iface: eth1 #!'), { message: /only K3s/ }],
  'a line of rke2_server_options': lablabs('rke2_server_options:\n  - "node-taints: a:NoSchedule" #!'),
  'a key of a layered variable': grouped(['rke2_servers', 'rke2_agents'], 'group_rke2_config:\n  tls-sans: [a] #!'),
});

testMarked('k3s/server-option-on-agent', {
  'options of an agent': agent(JOIN, 'flannel-iface: eth1', 'kubelet-arg: [max-pods=200]'),
  'an empty list': agent(JOIN, 'disable: []'),
  'a node of unknown role': k3s(JOIN, 'disable: traefik'),
  'a stated role': [agent(JOIN, 'tls-san: a #!', 'flannel-backend: none #!'), error],
  'a role from a name': [node('k3s', 'agents/oak', JOIN, 'disable: traefik #!'), warning],
  'agent arguments': [official({ extra_agent_args: '--write-kubeconfig-mode 644 #!' }), error],
  'agent arguments with no agent': official({ extra_agent_args: '--disable traefik' }, undefined, []),
  k3s_agent: xanmanning('k3s_agent:\n  disable-kube-proxy: true #!'),
});

testMarked('k3s/option-value', {
  'scalars for lists, and quoted switches': k3s('disable: traefik', 'cluster-init: "true"', 'lb-server-port: "6444"'),
  'healthy forms': k3s(
    'node-ip: 10.8.0.11,fd00::11',
    'disable: traefik, servicelb',
    'tls-san: ["*.example.com", "fd00::1"]',
    'write-kubeconfig-mode: 644',
    'kubelet-arg: ["eviction-hard=memory.available<1Gi, nodefs.available<5%", --fail-swap-on]',
    'etcd-snapshot-schedule-cron: "0 */6 * * *"',
    'etcd-s3-endpoint: s3.example.com:9000',
  ),
  'a cron descriptor': k3s('etcd-snapshot-schedule-cron: "@every 6h"'),
  'values that are filled in': k3s('node-ip: ${IP}', 'cluster-init: ${INIT}', 'node-external-ip: $PUBLIC'),
  'a mapping of flags': [k3s('kubelet-arg: #!', '  max-pods: 200'), warning],
  'a mapping in a list': k3s('node-label:', '  - tier: edge #!'),
  'a value that Jinja fills in': official({
    prefix: '10.8.0.0/24',
    server_config_yaml: '|\nnode-name: {{ inventory_hostname }}\nnode-ip: {{ prefix }} #!',
  }),
  'a word for a switch': [k3s('cluster-init: enabled #!'), error],
  'an unknown backend': k3s('flannel-backend: calico #!'),
  'a prefix length on an address': [k3s('node-ip: 10.8.0.11/24 #!'), error],
  'a mark for an address': [k3s('node-ip: NODE_IP #!'), warning],
  'a URL as a certificate name': k3s('tls-san: https://api.example.com #!'),
  'an octal mode': [k3s('write-kubeconfig-mode: 0644 #!'), fixedTo(k3s('write-kubeconfig-mode: "0644" #!'))],
  'a space between ranges': [
    k3s('cluster-cidr: 10.42.0.0/16, fd00:42::/56 #!'),
    { ...error, also: ['k3s/address-families'] },
  ],
  'flags without "="': k3s('kubelet-arg:', '  - max-pods 200 #!', '  - "v: 2" #!'),
  'schemes on hosts': k3s('system-default-registry: https://r.example #!', 'etcd-s3-endpoint: https://s3.example #!'),
  'a port range with a colon': k3s('service-node-port-range: "20000:40000" #!'),
  'a cron line with seconds': k3s('etcd-snapshot-schedule-cron: "0 0 */6 * * *" #!'),
});

testMarked('rke2/option-value', {
  "a role's argument specification": {
    ...rke2('cni: canal'),
    'roles/kube/meta/argument_specs.yml': 'options:\n  rke2_kube_apiserver_args:\n    type: list\n',
  },
  'a space between plugins': rke2('cni: multus, canal #!'),
});

testMarked('k3s/option-combination', {
  'a server with a token': k3s(JOIN),
  'a token that may be in a drop-in': { ...k3s('server: https://a:6443'), ...dropIn('a', 'node-name: pine') },
  'a token in the environment': { ...k3s('server: https://a:6443'), 'nodes/pine/k3s.env': 'K3S_TOKEN=\n' },
  'a switch that is off': k3s('disable-etcd: false', 'datastore-endpoint: https://10.8.0.5:2379'),
  'a bucket with its switch': k3s('etcd-s3: true', 'etcd-s3-bucket: b'),
  'no token': [k3s('server: https://a:6443 #!'), warning],
  'no etcd and no server': k3s('disable-etcd: true #!'),
  'an agent without a server': agent(`${TOKEN} #!`),
  'a bucket without its switch': k3s('etcd-s3-bucket: b #!'),
  'the embedded registry on Docker': [k3s('embedded-registry: true #!', 'docker: true'), { severity: 'warning' }],
  'a reset that stays': k3s('cluster-reset: true #!'),
});

testMarked('rke2/option-combination', {
  'no etcd beside a database': rke2('disable-etcd: true', 'datastore-endpoint: https://db:2379'),
  'no etcd and no server': [rke2('disable-etcd: true #!'), { ...warning, help: /SQLite/ }],
  'an external address alone': rke2('node-external-ip: 203.0.113.5'),
  'an external address with a cloud': [rke2('node-external-ip: 203.0.113.5 #!', 'cloud-provider-name: aws'), error],
});

testMarked('k3s/replaced-option', {
  'the same value twice': k3s('node-name: a', 'node-name: a'),
  'a drop-in that appends': { ...k3s('tls-san: [a]'), ...dropIn('b', 'tls-san+: [b]') },
  'a drop-in that overrides a flag': { ...k3s('kubelet-arg: [v=1]'), ...dropIn('b', 'kubelet-arg: [v=2]') },
  'a drop-in that overrides a value': { ...k3s('node-ip: 10.8.0.1'), ...dropIn('b', 'node-ip: 10.8.0.2') },
  'a drop-in that empties a list': { ...k3s('disable: [traefik]'), ...dropIn('b', 'disable: []') },
  'repeated arguments': official({ extra_server_args: '--disable traefik --disable servicelb' }),
  'a key twice': k3s('disable: traefik', 'disable: servicelb #!'),
  'a key twice in embedded text': official({ server_config_yaml: '|\ndisable: traefik\ndisable: servicelb #!' }),
  'a drop-in that loses a list': [
    { ...dropIn('a', 'kubelet-arg: [max-pods=200]'), ...dropIn('b', 'kubelet-arg: [v=2] #!') },
    fixedTo(dropIn('b', 'kubelet-arg+: [v=2] #!')),
  ],
});

testMarked('k3s/unknown-component', {
  "packaged names and the owner's manifests": k3s('disable: [traefik, local-storage, my-addon, constructor]'),
  'flannel that is off anyway': k3s('disable: [flannel]', 'flannel-backend: none'),
  'a typo': [k3s('disable: [service-lb] #!'), fixedTo(k3s('disable: [servicelb] #!'))],
  'a nickname': k3s('disable: local-path #!'),
  'flannel that stays on': [k3s('disable: [flannel] #!'), { help: /flannel-backend: none/ }],
});

testMarked('rke2/unknown-component', {
  'a full name': rke2('disable: rke2-ingress-nginx'),
  'a name without the prefix': [rke2('disable: [ingress-nginx] #!'), { message: /"rke2-ingress-nginx"/ }],
});

testMarked('k3s/node-label', {
  'labels that a kubelet may set': k3s(
    'node-label: [tier=edge, gpu, topology.kubernetes.io/zone=a, node.kubernetes.io/x=y]',
  ),
  taints: k3s('node-taint: ["node-role.kubernetes.io/control-plane:NoSchedule", "a=b:NoExecute"]'),
  'a role label': [k3s('node-label: node-role.kubernetes.io/worker=true #!'), error],
  'a space in a value': k3s('node-label: "site=new york" #!'),
  'taints without an effect': k3s('node-taint:', '  - a=b #!', '  - a=b:noschedule #!'),
});

testMarked('rke2/join-url', {
  'the supervisor': rke2('server: https://[fd00::1]:9345', TOKEN),
  'a port that a proxy maps': rke2('server: https://lb.example.com:8443', TOKEN),
  'a mark': rke2('server: SERVER_URL', TOKEN),
  'the API port': [rke2('server: https://a:6443 #!', TOKEN), fixedTo(rke2('server: https://a:9345 #!', TOKEN))],
  'no scheme': rke2('server: a:9345 #!', TOKEN),
  'no port': rke2('server: https://a #!', TOKEN),
  'its own address': [rke2('server: https://10.8.0.11:9345 #!', TOKEN, 'node-ip: 10.8.0.11'), { message: /own/ }],
});

testMarked('k3s/join-url', {
  'the API port': k3s(JOIN),
  'either port where the product is unknown': { 'a/node.yaml': `${JOIN}\nnode-label: [a=b]\n` },
  "RKE2's port": k3s('server: https://a:9345 #!', TOKEN),
});

testMarked('k3s/literal-token', {
  'stand-ins': k3s('token: REPLACE_WITH_token', 'agent-token: xxxxxxxx'),
  'a lookup': official({ token: `"{{ lookup('env', 'TOKEN') }}"` }),
  'a vaulted value': official({ token: '!vault |\n$ANSIBLE_VAULT;1.1;AES256\n6162' }),
  'plain text': [first('token: plum-cake-42 #!'), { message: /^token is written in plain text$/ }],
  "the sample's": [official({ token: 'changeme! #!' }), { message: /sample/ }],
});

testMarked('rke2/plugin-choice', {
  'multus first, in one string': rke2('cni: multus,cilium'),
  'none, and two ingress controllers': rke2('cni: none', 'ingress-controller: [ingress-nginx, traefik]'),
  'an agent, which skips it': node('rke2', 'agent-1', 'cni: weave'),
  'an unknown plugin': rke2('cni: weave #!'),
  'multus alone': rke2('cni: multus #!'),
  'multus last': rke2('cni: [calico, multus] #!'),
  'three values': rke2('cni: [multus, calico, cilium] #!'),
  'a short name': [rke2('ingress-controller: nginx #!'), fixedTo(rke2('ingress-controller: ingress-nginx #!'))],
  'a variable': lablabs('rke2_cni: [cillium] #!'),
});

testMarked('rke2/profile', {
  cis: rke2('cni: canal', 'profile: cis', 'protect-kernel-defaults: true'),
  'a versioned profile on an old release': [
    lablabs('rke2_cis_profile: cis-1.23\nrke2_version: v1.26.9+rke2r1'),
    { also: ['ansible/duplicate-key'] },
  ],
  "a switch of the owner's role": lablabs('rke2_cis_profile: true'),
  'a versioned profile': [rke2('cni: canal', 'profile: cis-1.23 #!'), warning],
  'another word': [rke2('cni: canal', 'profile: hardened #!'), error],
  'unprotected kernel defaults': rke2('profile: cis', 'protect-kernel-defaults: false #!'),
});

const registries = (...lines) => ({ 'k3s/registries.yaml': `${lines.join('\n')}\n` });

testMarked('k3s/registries', {
  'mirrors and credentials': registries(
    'mirrors:\n  "*":\n  docker.io:\n    endpoint: [mirror.example.com]\n    rewrite: { "^(.*)": "hub/$1" }',
    'configs:\n  mirror.example.com:\n    auth: { username: a, password: 1234 }\n    tls: { insecure_skip_verify: yes }',
  ),
  "another tool's file": { ...first(), 'k3d/registries.yaml': 'mirrors:\n  docker.io:\n    endpoints: [a]\n' },
  'a placeholder': registries('configs:\n  a:\n    tls:\n      insecure_skip_verify: <BOOLEAN>'),
  'a template': registries('mirrors:\n{% for a in b %}'),
  'a plural': [registries('mirrors:\n  docker.io:\n    endpoints: [a] #!'), warning],
  hyphens: registries('configs:\n  a:\n    tls:\n      insecure-skip-verify: true #!'),
  'text for a list': [registries('mirrors:\n  docker.io:\n    endpoint: https://a #!'), error],
  'a URL as a key': registries('configs:\n  https://a: #!\n    tls: {}'),
  'embedded text': official({ registries_config_yaml: '|\nmirrors:\n  docker.io:\n    endpoints: [a] #!' }),
  k3s_registries: xanmanning('k3s_registries:\n  mirrors:\n    docker.io:\n      endpoint: https://a #!'),
});

testMarked('syntax/yaml', {
  'an empty text': official({ server_config_yaml: '|\n# nothing yet' }),
  "a host name in the owner's k3s_server": xanmanning('k3s_server: pine.example.com'),
  'a command line as config.yaml': k3s('--disable=traefik #!'),
  'a command line as embedded text': official({ server_config_yaml: '|\n--disable traefik #!' }),
  'broken embedded text': official({ server_config_yaml: '|\ndisable: a\ntls-san: b: c #!' }),
  'broken registries': registries('mirrors:\n  docker.io: a: b #!'),
});

testMarked('k3s/unread-file', {
  'config.yml on the machine': { 'etc/rancher/k3s/config.yml': 'disable: traefik #!\n' },
  'config.yml that is copied there': { 'k3s/config.yml': 'disable: traefik\n' },
});

testMarked('k3s/unknown-option', {
  'an option that ends in such a word': k3s('advertise-address: 10.8.0.11'),
  'a file that only its keys give away': {
    'pi/config.yaml': 'disable-kube-proxy: true\nkube-scheduler-arg: v=2\ntls_san: a #!\n',
  },
  'a typo that is the only key': k3s('kublet-arg: v=2 #!'),
  'a word too many': [k3s('disable: traefik', 'flannel-backend-type: vxlan #!'), { message: '"flannel-backend"?' }],
});

testMarked('k3s/join-url', {
  'the loopback address': k3s('server: https://127.0.0.1:6443 #!', 'token-file: /etc/token'),
  'a local proxy': k3s('server: https://127.0.0.1:8443', 'token-file: /etc/token'),
});

testMarked('k3s/server-option-on-agent', {
  'in a folder that does not name K3s': {
    'edge/node.env': 'INSTALL_K3S_EXEC=agent\n',
    'edge/config.yaml': 'server: https://10.8.0.11:6443\ntoken-file: /etc/token\ndisable: traefik #!\n',
  },
  'beside a script for each role': {
    'k3s/install-agent.sh': 'curl -sfL https://get.k3s.io | INSTALL_K3S_EXEC="agent" sh -\n',
    'k3s/install.sh': 'curl -sfL https://get.k3s.io | sh -\n',
    'k3s/config.yaml': 'disable: traefik\n',
  },
  "another client's settings": {
    ...k3s('disable: traefik'),
    'agents/config.yaml': 'server: https://a:6443\ntoken: b\n',
  },
});

testMarked('k3s/cannot-join', {
  'a first server that only its token shows to have others': {
    ...node('k3s', 'oak', 'token-file: /etc/token', 'node-name: oak', 'tls-san: [a.corp.example]'),
    ...node('k3s', 'elm', 'server: https://b.corp.example:6443 #!', 'token-file: /etc/token', 'node-name: elm'),
  },
  'a server that stands alone': {
    ...node('k3s', 'oak', 'node-name: oak', 'tls-san: [a.corp.example]'),
    ...node('k3s', 'elm', 'server: https://b.corp.example:6443', 'token-file: /etc/token', 'node-name: elm'),
  },
});
