import { apiServerWith } from '../../src/kubernetes/components/example.js';
import { hostWith } from '../../src/installers/k0s/example.js';
import { clusterWith, initWith } from '../../src/installers/kubeadm/example.js';
import { serviceWith } from '../../src/installers/rke/example.js';
import { testMarked } from '../support/marked.js';

const flag = (name, value, rest = '', component = 'apiServer') =>
  clusterWith(`${component}:\n  extraArgs:\n    - name: ${name}\n      value: ${value}\n${rest}`);

testMarked('component/flag-syntax', {
  'gates with blanks and a last comma': apiServerWith('extra_args:', '  feature-gates: A=true, B=False,'),
  'dashes in a mapping': [
    apiServerWith('extra_args:', '  --v: 2 #!'),
    { fixed: apiServerWith('extra_args:', '  v: 2 #!') },
  ],
  'dashes in a list': flag('--v #!', '"2"'),
  'a gate without a value': flag('feature-gates', 'A=true,B #!'),
});

testMarked('component/removed-flag', {
  'no version': serviceWith('kubelet', 'extra_args:', '  network-plugin: cni'),
  'a flag that goes later': apiServerWith('extra_args:', '  cloud-provider: external'),
  "another component's flag": apiServerWith('extra_args:', '  pod-eviction-timeout: 1m'),
  'a removed flag': flag('pod-eviction-timeout #!', '1m', '', 'controllerManager'),
  'a removed plugin': flag('enable-admission-plugins', 'NodeRestriction,PodSecurityPolicy #!'),
});

testMarked('component/unmounted-file', {
  "RKE's own mounts": apiServerWith(
    'extra_args:',
    '  audit-policy-file: /etc/kubernetes/a.yaml',
    '  audit-log-path: /var/log/kube-audit/a',
  ),
  'binds that are filled in later': apiServerWith('extra_args:', '  oidc-ca-file: /srv/a', 'extra_binds: ["${BIND}"]'),
  "kubeadm's certificates": flag('oidc-ca-file', '/etc/kubernetes/pki/oidc.pem'),
  'a log on standard output': flag('audit-log-path', '"-"'),
  'a mounted file': flag(
    'token-auth-file',
    '/srv/a.csv',
    '  extraVolumes:\n    - { name: a, hostPath: /a.csv, mountPath: /srv/a.csv }',
  ),
  patches: flag(
    'oidc-ca-file',
    '/srv/a',
    '---\napiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\npatches: { directory: /p }',
  ),
  'a folder that only starts alike': flag(
    'token-auth-file',
    '/srv/auth2/a #!',
    '  extraVolumes:\n    - { name: a, hostPath: /a, mountPath: /srv/auth/ }',
  ),
  "the scheduler's configuration": flag('config', '/etc/kubernetes/pki/scheduler.yaml #!', '', 'scheduler'),
  'a log': [flag('audit-log-path', '/var/log/audit.log #!'), { help: 'lost' }],
});

testMarked('component/reserved-label', {
  'labels that a kubelet may set': hostWith(
    'installFlags:',
    '  - --labels=node.kubernetes.io/pool=a,topology.kubernetes.io/zone=b,k0sproject.io/c=d',
  ),
  'a role through k0s': hostWith('installFlags:', '  - --labels="a=b,node-role.kubernetes.io/worker=" #!'),
  'a role through kubeadm': initWith(
    'nodeRegistration:\n  kubeletExtraArgs:\n    - name: node-labels\n      value: kubernetes.io/role=gpu #!',
  ),
});

const kubelet = (line) => serviceWith('kubelet', 'extra_args:', `  ${line}`);

testMarked('component/unknown-flag', {
  'underscores, which the programs read as hyphens': kubelet('max_pods: 200'),
  'a flag that is like no other': kubelet('something-new: 1'),
  'a flag that it once had': [
    apiServerWith('extra_args:', '  cloud-provider: aws', '  insecure-port: 0'),
    { also: ['component/removed-flag'] },
  ],
  "etcd's own flags": serviceWith('etcd', 'extra_args:', '  max-pod: 1'),
  'a typo': [kubelet('max-pod: 200 #!'), { fixed: kubelet('max-pods: 200 #!') }],
  "a configuration file's spelling": kubelet('maxPods: 200 #!'),
  "another component's flag": [
    flag('node-monitor-period #!', '2s'),
    { message: 'of kube-controller-manager, not of kube-apiserver' },
  ],
});

testMarked('component/flag-value', {
  'every type': apiServerWith(
    'extra_args:',
    '  event-ttl: 1h30m',
    '  request-timeout: 0',
    '  profiling: False',
    '  audit-log-maxage: 30',
    '  service-node-port-range: 80+100',
  ),
  'a word for a script to replace': kubelet('max-pods: MAX_PODS'),
  'plugins that are gone or new': flag('enable-admission-plugins', 'NodeRestriction,PodPreset,SomethingNew'),
  'a duration without a unit': flag('node-monitor-grace-period', '"20" #!', '', 'controllerManager'),
  "YAML's word for true": kubelet('fail-swap-on: no #!'),
  'a size for a number': flag('audit-log-maxsize', '100M #!'),
  'ports with a colon': flag('service-node-port-range', '30000:32767 #!'),
  "RKE's setting, reversed": apiServerWith('service_node_port_range: 32767-30000 #!'),
  'a blank between plugins': [
    flag('enable-admission-plugins', 'Priority, PodSecurity #!'),
    { severity: 'error', fixed: flag('enable-admission-plugins', 'Priority,PodSecurity #!') },
  ],
  'a misspelt plugin': [flag('disable-admission-plugins', 'AlwaysPullImage #!'), { severity: 'warning' }],
});
