import { also, testRule } from '../../../support/rule-tester.js';
import { error, fixedTo, NO_PIN, on, running, SKIPPING, warning, withCopy, withVariables } from './support.js';

const CILIUM = 'kube_network_plugin: cilium';
const SUMS = ['kubelet', 'kubeadm', 'kubectl'].map((tool) => `${tool}_binary_checksum: sha256:abc`);

testRule('kubespray/version-prefix', {
  valid: {
    'a version that must change anyway, for a hinted release': also(['kubespray/unsupported-version'], {
      ...on(NO_PIN, 'kube_version: v1.30.4'),
      'requirements.yml': '',
      '.kubespray-version': 'v2.31.0',
    }),
    'a file that is passed with another inventory': {
      ...running('v2.30.0', '-i lab/hosts.yml cluster.yml -e @old.yml'),
      'old.yml': 'kube_version: v1.33.7',
    },
    'a value that a passed file replaces': {
      ...withVariables('kube_version: v1.33.7'),
      'run.sh': 'ansible-playbook cluster.yml -e @site.yml',
      'site.yml': 'kube_version: 1.33.7',
    },
    'a version that must change anyway': also(
      ['kubespray/unsupported-version'],
      on('v2.31.0', 'kube_version: v1.30.4'),
    ),
    'a v up to 2.27': on('v2.27.1', 'kube_version: v1.31.9', 'containerd_version: 1.7.27'),
    'no v from 2.28': on('v2.28.0', 'kube_version: 1.31.9'),
    'a v on a Kubernetes that both kinds of release install': on(NO_PIN, 'kube_version: v1.31.9'),
    'no v on that Kubernetes': on(NO_PIN, 'kube_version: 1.31.9'),
    'a Kubernetes newer than the tables': on(NO_PIN, 'kube_version: v1.60.0'),
    'a release older than the tables': on('v2.18.0', 'kube_version: 1.22.5'),
    'a component that is not installed': withVariables('cilium_version: v1.18.2', 'helm_version: v3.18.4'),
    'an image tag that the owner builds': also(
      ['kubespray/kube-vip-mode'],
      withVariables(
        'kube_vip_enabled: true',
        'kube_vip_version: v1.0.0',
        'kube_vip_image_tag: "{{ kube_vip_version }}"',
      ),
    ),
    "the owner's own variable": withVariables('longhorn_version: v1.7.0'),
  },
  invalid: {
    'a file that the command passes': warning(
      { ...running('v2.30.0', 'cluster.yml --extra-vars="@site.yml"'), 'site.yml': 'kube_version: v1.33.7' },
      'site.yml:1',
    ),
    'a version whose age is forgiven': also(
      ['kubespray/unsupported-version'],
      error(on('v2.31.0', 'kube_version: v1.30.4', SKIPPING)),
    ),
    'a v from 2.28': error(on('v2.28.1', 'kube_version: "v1.31.9"'), 1, {
      help: /left at the start/,
      ...fixedTo('kube_version: "1.31.9"'),
    }),
    'a v after the assertion has gone': error(withVariables('kube_version: v1.33.7'), 1, { help: /comparison/ }),
    'no v up to 2.27': error(on('v2.26.0', 'kube_version: 1.30.4'), 1, fixedTo('kube_version: v1.30.4')),
    'a v that containerd never had': error(on('v2.26.0', 'containerd_version: v1.7.21')),
    'an unused component on 2.28, which asserts them all': error(on('v2.28.0', 'helm_version: v3.16.4')),
    'a download': error(withVariables('helm_version: v3.18.4', 'helm_enabled: true')),
    'an image': also(
      ['kubespray/metallb-unused', 'kubespray/strict-arp'],
      warning(withVariables('metallb_version: v0.14.9', 'metallb_enabled: true')),
    ),
    'a v on a Kubernetes that only later releases install': error(on(NO_PIN, 'kube_version: v1.34.1')),
    'no v on a Kubernetes that only earlier releases install': error(on(NO_PIN, 'kube_version: 1.27.5')),
    'a spelling unlike that of kube_version': warning(on(NO_PIN, 'calico_version: v3.30.3', 'kube_version: 1.33.5')),
    'a value from another variable': error(withVariables('wanted: v1.33.7', 'kube_version: "{{ wanted }}"')),
    'a command line': warning(running('v2.30.0', 'upgrade-cluster.yml -e kube_version=v1.33.7'), 'run.sh:1'),
    'an upgrade preview': error(on('v2.27.1', 'kube_version: v1.31.9'), 1, {
      options: { installer: ['kubespray@2.28.1'] },
    }),
  },
});

testRule('kubespray/unsupported-version', {
  valid: {
    'the oldest version': withVariables('kube_version: 1.32.0'),
    'a wrong prefix, which has a rule of its own': also(
      ['kubespray/version-prefix'],
      withVariables('kube_version: v1.33.7'),
    ),
    'any whole version with no pin': on(NO_PIN, 'kube_version: 1.60.3', 'containerd_version: 9.0.0'),
    'a new version on a new release': on('v2.60.0', 'kube_version: 1.60.3', 'calico_version: 9.0.0'),
    'a release older than the tables': on('v2.16.0', 'kube_version: v1.20.7'),
    "the owner's checksums": withVariables('kube_version: 1.34.9', ...SUMS),
    "the owner's table, up to 2.27": on('v2.27.0', 'kube_version: v1.31.9', 'kubelet_checksums: { amd64: {} }'),
    "the owner's etcd version for 1.29": on('v2.24.1', 'kube_version: v1.29.1', 'etcd_version: v3.5.10'),
    "the owner's minimum": on('v2.27.0', 'cilium_version: v1.9.0', CILIUM, 'cilium_min_version_required: "1.9"'),
    'a runtime that is not used': withVariables('containerd_version: 1.2.0', 'container_manager: crio'),
    'a command line that the shell fills in': running('v2.30.0', 'cluster.yml -e kube_version=1.$MINOR.0'),
    'a checksum that was added to a copy': withCopy(
      withVariables('runc_version: 1.9.9'),
      'runc_checksums:\n  amd64:\n    1.9.9: abc',
    ),
    'a template': withVariables(`kube_version: "{{ lookup('env', 'VERSION') }}"`),
  },
  invalid: {
    'an old version with a v too many': error(on('v2.31.0', 'kube_version: v1.30.4'), 1, {
      message: 'or later, and takes no leading v',
    }),
    'a new version without its v': error(on('v2.26.0', 'kube_version: 1.33.5'), 1, {
      message: 'no checksum, and needs a leading v',
    }),
    'a release that another stands in for': warning(on('v9.9.0', 'kube_version: 1.30.4'), 1, {
      message: /Kubespray 2\.\d+\.\d+ \(the newest known\)/,
    }),
    'too old a Kubernetes': error(withVariables('kube_version: 1.31.9'), 1, { message: /1\.32\.0 or later/ }),
    'too old a Kubernetes on a new release': warning(on('v2.60.0', 'kube_version: 1.31.9')),
    'too old a Kubernetes, with the assertion off': warning(withVariables('kube_version: 1.31.9', SKIPPING)),
    'too new a patch': error(withVariables('kube_version: 1.34.4'), 1, { help: /1\.34\.3, 1\.33\.7 and 1\.32\.11/ }),
    'too new a patch for a branch': warning(on('release-2.30', 'kube_version: 1.34.40')),
    'too new a minor version for a branch': error(on('release-2.30', 'kube_version: 1.35.0')),
    'no patch number, with no pin': error(on(NO_PIN, 'kube_version: 1.30'), 1, { message: /"1\.30"/ }),
    'a command line': warning(running('v2.30.0', 'cluster.yml -e "kube_version=1.33.10"'), 'run.sh:1'),
    'a word': error(withVariables('kube_version: latest')),
    '1.29 on 2.24': error(on('v2.24.1', 'kube_version: v1.29.1'), 1, { message: /no etcd or crictl/ }),
    'a table that the role overrides': error(withVariables('kube_version: 1.34.9', 'kubelet_checksums: {}')),
    'checksums that 2.31 does not take for the table': error(on('v2.31.0', 'kube_version: 1.35.40', ...SUMS)),
    'an unlisted Calico': error(withVariables('calico_version: 3.20.0')),
    'an unlisted containerd': error(withVariables('containerd_version: 2.0.99')),
    'too old a Cilium': also(
      ['kubespray/cilium-owner'],
      error(withVariables('cilium_version: 1.14.5', CILIUM), 1, { message: /1\.15 or later/ }),
    ),
  },
});
