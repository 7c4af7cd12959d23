import { UNKNOWN, written, type Known } from '../../core/fact.js';
import { entriesAt, valueAt, type Value } from '../../core/value.js';
import { flagsIn, type Component, type ComponentName } from '../../kubernetes/components/index.js';
import { settingOf, textsOf } from './config/config.js';
import type { Machine } from './machine.js';
import { tagOf } from './releases.js';
import { isComputedKey } from './shapes.js';

/** Each component's section, in the old form and as a document. */
export const SECTIONS: readonly (readonly [ComponentName, ...string[]])[] = [
  ['kubelet', 'machine.kubelet', 'KubeletConfig'],
  ['kube-apiserver', 'cluster.apiServer', 'KubeAPIServerConfig'],
  ['kube-controller-manager', 'cluster.controllerManager', 'KubeControllerManagerConfig'],
  ['kube-scheduler', 'cluster.scheduler', 'KubeSchedulerConfig'],
  ['kube-proxy', 'cluster.proxy', 'KubeProxyConfig'],
  ['etcd', 'cluster.etcd'],
];

/** A patch can set an image, and so beats the generator's option. */
export function kubernetesVersionOf({ config, kubernetesVersion }: Machine): Known<string> | undefined {
  const images = ['cluster.apiServer', 'KubeAPIServerConfig', 'machine.kubelet', 'KubeletConfig'].map(
    (path) => `${path}.image`,
  );
  return (
    textsOf(config, ...images)
      .map(tagOf)
      .find(Boolean) ?? kubernetesVersion
  );
}

/** The component's own configuration file. */
export function settingsOfSection(section: Value | undefined): Value | undefined {
  return valueAt(section, 'extraConfig') ?? valueAt(section, 'config');
}

export function componentsOf(machine: Machine): Component[] {
  return SECTIONS.filter(([name]) => name === 'kubelet' || machine.role !== 'worker').flatMap(([name, ...paths]) => {
    const section = settingOf(machine.config, ...paths);
    const gates = [...entriesAt(settingsOfSection(section), 'featureGates')];
    const flags = flagsIn(valueAt(section, 'extraArgs')).filter((flag) => !isComputedKey(flag.name));
    if (flags.length + gates.length === 0) return [];
    return {
      name,
      flags,
      gates: gates.map(([gate, { key }]) => written('featureGates', gate, key)),
      kubernetesVersion: kubernetesVersionOf(machine) ?? UNKNOWN,
    };
  });
}
