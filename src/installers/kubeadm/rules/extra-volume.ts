import type { Diagnostic } from '../../../core/diagnostic.js';
import { UNKNOWN } from '../../../core/fact.js';
import { isDnsName } from '../../../core/names.js';
import { isWithin } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, switchAt, textAt } from '../../../core/settings.js';
import { itemsAt, valueAt, type Value } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { flagSetting } from '../../../kubernetes/components/index.js';
import { isMisspelt } from '../config.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';
import { STATIC_PODS } from '../static-pods.js';

const NO_POD = 'The kubelet refuses the static pod, and kubeadm times out waiting for the control plane.';
const VOLUME = 'apiServer:\n  extraVolumes:\n    - hostPath: /srv/audit\n      mountPath: /srv/audit\n      name: ';

function faultOf(volume: Value, names: Set<string>): Pick<Diagnostic, 'at' | 'message'> | undefined {
  const missing = ['name', 'hostPath', 'mountPath'].filter((key) => isUnsetAt(volume, key));
  if (missing.length > 0) return { at: keyNear(volume), message: `This volume has no ${listOf(missing, 'or')}` };
  const name = textAt(volume, 'name');
  if (!name) return undefined;
  if (!isDnsName(name.value) || name.value.includes('.'))
    return {
      at: name,
      message: `The volume name ${quote(name.value)} may hold only lower-case letters, digits and hyphens`,
    };
  const isRepeated = names.has(name.value);
  names.add(name.value);
  return isRepeated
    ? { at: name, message: `Two volumes are named ${quote(name.value)}, so only the last is mounted` }
    : undefined;
}

/** The volume that makes the audit log's folder read-only, if one does. */
function lockedAuditLog(cluster: Value | undefined): Value | undefined {
  const log = flagSetting(valueAt(cluster, 'apiServer', 'extraArgs'), 'audit-log-path', UNKNOWN);
  const mountOf = (volume: Value): string => textAt(volume, 'mountPath')?.value.replace(/\/$/, '') ?? '\0';
  const holders = itemsAt(cluster, 'apiServer', 'extraVolumes').filter(
    (volume) => log.known && isWithin(log.value, mountOf(volume)),
  );
  const [nearest] = holders.toSorted((left, right) => mountOf(right).length - mountOf(left).length);
  return switchAt(nearest, 'readOnly') ? nearest : undefined;
}

export default defineRule({
  id: 'kubeadm/extra-volume',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: 'Each of the extraVolumes can be mounted, and written to where it must be.',
  example: { wrong: clusterWith(`${VOLUME}audit_logs`), right: clusterWith(`${VOLUME}audit-logs`) },
  check(config, report) {
    const { cluster } = config;
    if (['hostPath', 'mountPath'].some((key) => isMisspelt(config, key))) return;
    for (const [key] of STATIC_PODS) {
      const names = new Set<string>();
      for (const volume of itemsAt(cluster, key, 'extraVolumes').filter(({ kind }) => kind === 'map')) {
        const fault = faultOf(volume, names);
        if (fault)
          report({
            ...fault,
            help: `kubeadm does not check this. ${fault.message.startsWith('Two') ? 'Give each its own name.' : NO_POD}`,
          });
      }
    }
    const locked = lockedAuditLog(cluster);
    if (locked)
      report({
        at: keyNear(locked, 'readOnly'),
        message: 'The volume that holds audit-log-path is read-only',
        help: 'The API server cannot open its audit log ("read-only file system"). Remove readOnly, or log to another volume.',
      });
  },
});
