import { apiServerWith } from '../../src/systems/components/example.js';
import { hostWith } from '../../src/systems/k0s/example.js';
import { clusterWith, initWith } from '../../src/systems/kubeadm/example.js';
import { serviceWith } from '../../src/systems/rke/example.js';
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
