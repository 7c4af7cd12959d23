import { mapFact, written } from '../../../../core/fact.js';
import { itemsAt } from '../../../../core/value.js';
import { flagsIn, type Component, type ComponentName, type Flag } from '../../../../kubernetes/components/index.js';
import { withoutPrefix } from '../../../../workspace/version-text.js';
import type { KubesprayCluster } from '../../model.js';
import type { Settings } from '../../settings.js';

const EXTRA_ARGUMENTS: readonly (readonly [ComponentName, string])[] = [
  ['kube-apiserver', 'kube_kubeadm_apiserver_extra_args'],
  ['kube-controller-manager', 'kube_kubeadm_controller_extra_args'],
  ['kube-scheduler', 'kube_kubeadm_scheduler_extra_args'],
];

/** Kubespray joins the items into one flag; each is given apart, so that a finding sits on its own item. */
function admissionFlags(settings: Settings): Flag[] {
  return ['enable', 'disable'].flatMap((verb) => {
    const name = `kube_apiserver_${verb}_admission_plugins`;
    return itemsAt(settings.written(name)?.value).flatMap((item) =>
      item.kind === 'string'
        ? { name: `${verb}-admission-plugins`, at: item, value: written(name, item.value, item) }
        : [],
    );
  });
}

/** The flags that Kubespray hands to the control plane unread, for the rules of the components themselves. */
export function passedFlagsOf({ first }: KubesprayCluster): Component[] {
  const kubernetesVersion = mapFact(first.text('kube_version'), withoutPrefix);
  return EXTRA_ARGUMENTS.map(([name, variable]) => {
    const extra = first.written(variable)?.value;
    const own = extra?.kind === 'map' ? flagsIn(extra) : [];
    return { name, kubernetesVersion, flags: name === 'kube-apiserver' ? [...own, ...admissionFlags(first)] : own };
  });
}
