import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { entriesAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import type { ComponentName } from '../../../kubernetes/components/index.js';
import { SECTIONS, settingsOfSection } from '../components.js';
import { settingOf } from '../config/config.js';
import { patchWith } from '../example.js';
import { machines } from '../projects.js';
import { toolRelease } from '../releases.js';
import { refused } from './wording.js';

const KUBECONFIGS = 'authentication-kubeconfig authorization-kubeconfig';

/** The flags that every release from 1.6 to 1.13 denies. */
const OWN_FLAGS: Readonly<Partial<Record<ComponentName, string>>> = {
  'kube-apiserver': `etcd-servers client-ca-file requestheader-client-ca-file proxy-client-cert-file proxy-client-key-file
    encryption-provider-config etcd-cafile etcd-certfile etcd-keyfile kubelet-client-certificate kubelet-client-key
    service-account-key-file service-account-signing-key-file tls-cert-file tls-private-key-file`,
  'kube-controller-manager': `cluster-signing-cert-file cluster-signing-key-file ${KUBECONFIGS} root-ca-file service-account-private-key-file`,
  'kube-scheduler': `kubeconfig ${KUBECONFIGS} config`,
  kubelet: 'bootstrap-kubeconfig kubeconfig container-runtime container-runtime-endpoint config cert-dir',
  etcd: `name auto-tls peer-auto-tls data-dir listen-peer-urls listen-client-urls client-cert-auth cert-file key-file
    trusted-ca-file peer-client-cert-auth peer-cert-file peer-key-file peer-trusted-ca-file`,
};
const OWN_KUBELET_FIELDS =
  `apiVersion authentication authorization cgroupRoot kind kubeletCgroups port protectKernelDefaults
  resolvConf rotateCertificates systemCgroups staticPodPath seccompDefault`.split(/\s+/);

export default defineRule({
  id: 'talos/owned-setting',
  on: machines,
  severity: 'error',
  summary: 'extraArgs and extraConfig set nothing that Talos keeps for itself.',
  example: {
    wrong: patchWith('machine:', '  kubelet:', '    extraConfig:', '      resolvConf: /etc/resolv.conf'),
    right: patchWith('machine:', '  kubelet:', '    extraConfig:', '      maxPods: 200'),
  },
  check({ config, role, release }, report) {
    const refuse = reporterIn(toolRelease(release), report);
    for (const [name, ...paths] of SECTIONS.filter(([each]) => each === 'kubelet' || role !== 'worker')) {
      const section = settingOf(config, ...paths);
      const denied = OWN_FLAGS[name]?.split(/\s+/) ?? [];
      for (const [flag, { key }] of entriesAt(section, 'extraArgs'))
        if (denied.includes(flag))
          refuse({
            at: key,
            message: `Talos sets the ${name} flag ${quote(flag)} itself`,
            help: `talosctl validate passes it, and ${name} is then never started ("extra arg is not allowed"). Remove it.`,
            identity: `${name} ${flag}`,
          });
      for (const [field, { key }] of entriesAt(settingsOfSection(section)))
        if (name === 'kubelet' && OWN_KUBELET_FIELDS.includes(field))
          refuse({
            at: key,
            message: `Talos sets the kubelet's ${quote(field)} itself`,
            help: `${refused("can't be overridden")} Remove it.`,
            identity: field,
          });
    }
  },
});
