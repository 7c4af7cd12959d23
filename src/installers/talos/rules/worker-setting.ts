import { defineRule } from '../../../core/rule.js';
import { keyNear } from '../../../core/settings.js';
import type { Span } from '../../../core/source-file.js';
import { entriesAt } from '../../../core/value.js';
import { compareMinors } from '../../../core/version.js';
import { valuesAt } from '../config/config.js';
import { documentsOf } from '../config/patch.js';
import { interfaceWith, talconfigFor } from '../example.js';
import type { Machine } from '../machine.js';
import { machines } from '../projects.js';
import { givenAt, refused } from './wording.js';

const VIP = refused('virtual (shared) IP is not allowed on non-controlplane nodes');
const VIP_PATHS = ['machine.network.interfaces.*.vip', 'machine.network.interfaces.*.vlans.*.vip'];
const IDLE_VIP = 'Its holder is elected through etcd, which a worker does not run, so it never comes up there.';
const CA_KEY = refused('CA key is not allowed on non-controlplane nodes');

/** The section, its key, what it is, and what happens. */
const FOR_CONTROL_PLANES: readonly (readonly [string, string, string, string, 'warning'?])[] = [
  ['machine.network.interfaces.*', 'vip', 'a virtual IP (vip)', VIP],
  ['machine.network.interfaces.*.vlans.*', 'vip', 'a virtual IP (vip)', VIP],
  ['cluster', 'etcd', 'settings for etcd', refused('etcd config is only allowed on control plane machines')],
  ['machine.ca', 'key', "the key of Talos's CA", CA_KEY],
  ['cluster.ca', 'key', "the key of Kubernetes's CA", CA_KEY],
  [
    'machine.features.kubernetesTalosAPIAccess',
    'enabled',
    'kubernetesTalosAPIAccess',
    refused('can only be enabled on control plane machines'),
  ],
  ['Layer2VIPConfig', 'name', 'a virtual IP (Layer2VIPConfig)', IDLE_VIP, 'warning'],
];

/** From Talos 1.12, talhelper writes a node's `networkInterfaces` as documents, which Talos accepts on a worker. */
function becomesDocument({ generated, layers }: Machine, { file, start }: Span): boolean {
  if (generated?.contract !== undefined && compareMinors(generated.contract, '1.12') < 0) return false;
  return layers
    .filter(({ isImplied }) => isImplied)
    .flatMap(({ patch }) => valuesAt(documentsOf(patch), ...VIP_PATHS))
    .some((vip) => vip.file === file && vip.start === start);
}

export default defineRule({
  id: 'talos/worker-setting',
  on: machines,
  severity: 'error',
  summary: 'A worker is given nothing that only a control plane may have.',
  example: {
    given: interfaceWith('dhcp: true', 'vip: { ip: 10.0.0.10 }'),
    wrong: talconfigFor('all'),
    right: talconfigFor('controlPlane'),
  },
  check(machine, report) {
    if (machine.role !== 'worker') return;
    for (const [path, key, what, symptom, severity] of FOR_CONTROL_PLANES)
      for (const section of valuesAt(machine.config, path)) {
        const value = entriesAt(section).get(key)?.value;
        // An encrypted key may be an empty one.
        const isSet =
          value?.kind === 'map' ||
          (value?.kind === 'boolean' && value.value) ||
          (value?.kind === 'string' && value.value !== '');
        if (!isSet) continue;
        const at = keyNear(section, key);
        const isIdle = becomesDocument(machine, value);
        report({
          at,
          severity: isIdle ? 'warning' : severity,
          message: `A worker is given ${what}, which only a control plane may have`,
          help: `${isIdle ? IDLE_VIP : symptom} Give this to the control planes alone.`,
          related: givenAt(machine, at, 'given to workers here'),
          identity: `${path}.${key}`,
        });
      }
  },
});
