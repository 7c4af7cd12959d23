import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { isUnsetAt, settingAt, textAt } from '../../../core/settings.js';
import { entriesAt, valueAt, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { flagsIn } from '../../../kubernetes/components/index.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

type KubeletMistake = Pick<Diagnostic, 'at' | 'message'> & { readonly says: string; readonly advice: string };

function softEvictions(kubelet: Value): KubeletMistake[] {
  return [...entriesAt(kubelet, 'evictionSoft')]
    .filter(([signal]) => isUnsetAt(kubelet, 'evictionSoftGracePeriod', signal))
    .map(([signal, { key }]) => ({
      at: key,
      message: `The soft eviction threshold ${quote(signal)} has no grace period`,
      says: 'grace period must be specified for the soft eviction threshold',
      advice: 'Add it to evictionSoftGracePeriod.',
    }));
}

function imageCollection(kubelet: Value): KubeletMistake[] {
  const low = settingAt(kubelet, ['imageGCLowThresholdPercent'], '80');
  const high = settingAt(kubelet, ['imageGCHighThresholdPercent'], '85');
  if (!low.known || !high.known || !(Number(low.value) >= Number(high.value))) return [];
  return [
    {
      at: high.isDefault ? low : high,
      message: `${low.name} (${low.value}) is not below ${high.name} (${high.value})`,
      says: 'imageGCLowThresholdPercent must be less than imageGCHighThresholdPercent',
      advice: 'By default they are 80 and 85; set both.',
    },
  ];
}

function staticCpus(kubelet: Value): KubeletMistake[] {
  const policy = textAt(kubelet, 'cpuManagerPolicy');
  const reservations = [['reservedSystemCPUs'], ['systemReserved', 'cpu'], ['kubeReserved', 'cpu']];
  if (policy?.value !== 'static' || !reservations.every((path) => isUnsetAt(kubelet, ...path))) return [];
  return [
    {
      at: policy,
      message: 'The static CPU manager policy has no reserved CPU',
      says: 'unable to determine reserved CPU resources for static policy',
      advice: 'Set reservedSystemCPUs, or cpu under systemReserved or kubeReserved.',
    },
  ];
}

/** Each check, with the flags that could supply what the document lacks. */
const CHECKS = [
  [softEvictions, /^eviction-soft/],
  [imageCollection, /^image-gc-/],
  [staticCpus, /reserved/],
] as const;

function kubeletWith(settings: string): ExampleFiles {
  return clusterWith(`---\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n${settings}`);
}

export default defineRule({
  id: 'kubeadm/kubelet-setting',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: 'Kubelet settings that depend on each other are consistent.',
  example: {
    wrong: kubeletWith('imageGCHighThresholdPercent: 70'),
    right: kubeletWith('imageGCHighThresholdPercent: 70\nimageGCLowThresholdPercent: 60'),
  },
  check({ kubelet, init }, report) {
    const extraArgs = valueAt(init, 'nodeRegistration', 'kubeletExtraArgs');
    if (!kubelet || extraArgs?.kind === 'unknown' || !isUnsetAt(init, 'patches')) return;
    const flags = flagsIn(extraArgs);
    for (const [find] of CHECKS.filter(([, related]) => !flags.some(({ name }) => related.test(name))))
      for (const { at, message, says, advice } of find(kubelet))
        report({ at, message, help: `kubeadm accepts this, but the kubelet exits with "${says}". ${advice}` });
  },
});
