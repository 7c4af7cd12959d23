import type { Pool } from '../../cluster/cluster.js';
import type { Consequences } from '../../cluster/consequences.js';
import type { Fragment } from '../../cluster/fragment.js';
import { groupBy } from '../../core/collections.js';
import { isKnown, UNKNOWN, type Fact } from '../../core/fact.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { splitAtCommas } from '../../core/settings.js';
import { statedRelease } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { INSTALLER, type Deployment } from './deployment.js';
import { machinesOfInventory, machinesOfTfvars } from './nodes.js';
import { addPools } from './pools.js';
import { factOf, scalarText, variableOf, type Setting, type Settings } from './settings.js';
import { objectionTo } from './values.js';

const CONSEQUENCES: Consequences = {
  'no-control-plane': {
    severity: 'error',
    symptom: 'kubeadm init runs on the first control plane host, so no cluster is created.',
  },
  'no-etcd': { severity: 'accepted' },
  'even-etcd': {
    severity: 'warning',
    symptom: 'etcd runs on the control plane nodes, of which viya4-iac-k8s asks for an odd number.',
  },
  'duplicate-address': { severity: 'error', symptom: 'Two machines cannot have one static IP address.' },
  'duplicate-connection': { severity: 'error' },
  'first-node-changed': { severity: 'warning', symptom: 'kubeadm init runs on the first host of k8s_control_plane.' },
};

/** A value that is reported as wrong says nothing further about the cluster. */
function usable(settings: Settings | undefined, setting: Setting): Fact<string> {
  const fact = settings ? factOf(settings, setting) : UNKNOWN;
  if (!fact.known) return fact;
  if (!settings || fact.value === '') return UNKNOWN;
  const objection = objectionTo(setting, fact.value, settings);
  return objection && objection.severity !== 'warning' ? UNKNOWN : fact;
}

function withoutCopies<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

function contentOf({ provider, ranges }: Pool): string {
  return [provider, ...ranges.map(({ value }) => value.text)].join(' ');
}

/** Terraform generates the other two files, so where they agree with it, its file is the one to edit. */
export function fragmentsOf(db: Db, { variables, tfvars, inventory }: Deployment): Fragment[] {
  const sources = [tfvars, variables].filter((settings) => settings !== undefined);
  const [main] = sources;
  const origin = (tfvars ? undefined : inventory) ?? (main && { path: main.at.file.path, at: main.at });
  if (!origin) return [];
  const { path, at } = origin;
  const planned = tfvars && machinesOfTfvars(tfvars);
  const listed = inventory && machinesOfInventory(inventory);
  const machines = planned ?? listed;
  const shared: Fragment = { installer: INSTALLER, joinKey: `${INSTALLER}:${path}`, path, at };
  const prefix = main && scalarText(variableOf(main, 'prefix'));

  const cluster: Fragment = {
    ...shared,
    name: prefix || nameOf(folderOf(path)) || INSTALLER,
    files: [...sources.map(({ root }) => root.file.path), ...(inventory?.files ?? [])],
    release: statedRelease(db, INSTALLER, path),
    kubernetesVersion: usable(main, 'version'),
    nodes: machines?.nodes,
    roles: machines?.roles,
    network: {
      podRanges: splitAtCommas(usable(main, 'pods')),
      serviceRanges: splitAtCommas(usable(main, 'services')),
      virtualAddresses: withoutCopies(
        sources.map((settings) => usable(settings, 'vip')).filter(isKnown),
        ({ value }) => value,
      ),
      apiEndpoint: usable(main, 'vipName'),
      plugin: usable(main, 'plugin'),
    },
    pools: withoutCopies(
      sources.flatMap((settings) => addPools(db, settings)),
      contentOf,
    ),
    settings: new Map([
      ['container runtime', { value: usable(main, 'runtime') }],
      ['load balancer', { value: usable(main, 'loadBalancer') }],
    ]),
    consequences: CONSEQUENCES,
  };

  // With DHCP, only the generated inventory shows the nodes' addresses.
  const nodes = [...(planned ? (listed?.nodes ?? []) : []), ...(listed?.others ?? [])].map((node) => ({
    ...node,
    roles: [],
  }));
  return nodes.length > 0 ? [cluster, { ...shared, machinesOnly: true, nodes }] : [cluster];
}
