import { installerTraits } from '../../cluster/add-ons.js';
import { attach } from '../../cluster/attachment.js';
import type { ClusterNode, Release, Role } from '../../cluster/cluster.js';
import type { Consequences } from '../../cluster/consequences.js';
import { nameFromPath } from '../../cluster/fragment-parts.js';
import type { Fragment } from '../../cluster/fragment.js';
import { certificateNames } from '../../cluster/pools.js';
import { parseAddress } from '../../core/addresses.js';
import { mapFact, UNKNOWN } from '../../core/fact.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { textAt } from '../../core/settings.js';
import { entriesAt } from '../../core/value.js';
import { parseVersion } from '../../core/version.js';
import type { Label, Taint } from '../../kubernetes/labels.js';
import { kubernetesVersionOf } from './components.js';
import { isOn, settingOf, textsOf, valuesAt } from './config/config.js';
import { GENERATED } from './config/generated.js';
import { ownAddresses } from './links.js';
import type { Machine } from './machine.js';
import { talosRelease } from './releases.js';
import { isComputedKey } from './shapes.js';
import type { Project } from './sources/project.js';
import { hasDocuments, networkOf } from './network.js';
import { isTrue, setting } from './settings.js';

const CONSEQUENCES: Consequences = {
  'no-worker': {
    severity: 'warning',
    symptom: 'Talos taints control planes unless allowSchedulingOnControlPlanes is true.',
  },
  'no-etcd': { severity: 'accepted' },
  'invalid-node-name': { severity: 'accepted' },
  'release-skipped': { severity: 'warning', symptom: 'Talos tests upgrades only between adjacent minor releases.' },
  'node-removed': {
    severity: 'warning',
    symptom: 'A node that is no longer listed keeps running, and stays in etcd; "talosctl reset" takes it out.',
  },
};

export function labelsOf({ config }: Machine, ...paths: readonly string[]): Label[] {
  return valuesAt(config, ...paths)
    .flatMap((labels) => [...entriesAt(labels)])
    .filter(([key, { value }]) => !isComputedKey(key) && value.kind !== 'map')
    .map(([key, entry]) => ({
      at: entry.key,
      key,
      value: entry.value.kind === 'unknown' ? undefined : (textAt(entry.value)?.value ?? ''),
    }));
}

/** A taint is `key: value:Effect` or `key: Effect`. */
export function taintsOf(machine: Machine): Taint[] {
  return labelsOf(machine, 'machine.nodeTaints', 'KubeNodeConfig.taints').map((label) => {
    const colon = label.value?.indexOf(':') ?? -1;
    return { ...label, value: label.value?.slice(0, Math.max(colon, 0)), effect: label.value?.slice(colon + 1) };
  });
}

export function nameOfMachine({ name, at, generated }: Machine): string {
  return name ?? generated?.role ?? nameOf(at.file.path).replace(/\..*/, '');
}

function nodeOf(machine: Machine, schedules: boolean): ClusterNode {
  const { at, config, connection, role } = machine;
  const own = ownAddresses(config).map((address) => ({ ...address, value: address.value.text }));
  const given = connection && parseAddress(connection.value) ? connection : undefined;
  const isGivenUsable = given && (own.length === 0 || own.some(({ value }) => value === given.value));
  const hostname = setting(machine, undefined, 'machine.network.hostname', 'HostnameConfig.hostname');
  const roles: Role[] = role === 'controlplane' ? ['control-plane', 'etcd'] : [];
  return {
    name: nameOfMachine(machine),
    at,
    roles: role === 'worker' || (role && schedules) ? [...roles, 'worker'] : roles,
    address: (isGivenUsable ? given : own[0]) ?? UNKNOWN,
    connection: connection ?? UNKNOWN,
    nodeName: mapFact(hostname, (name) => name.toLowerCase()),
    labels: labelsOf(machine, 'machine.nodeLabels', 'KubeNodeConfig.labels'),
    taints: taintsOf(machine),
  };
}

function releaseOf({ release }: Project): Release | undefined {
  const [version, known] = [parseVersion(release?.version ?? ''), talosRelease(release?.version ?? '')];
  if (!release || !version) return undefined;
  const reachedFrom = known && { since: known.upgradesFrom, until: `${version.major}.${version.minor + 2}` };
  return { version: release.version, evidence: release.evidence, at: release.at, reachedFrom };
}

function schedulesOnControlPlanes({ config }: Machine): boolean | undefined {
  return isOn(config, 'cluster.allowSchedulingOnControlPlanes', 'cluster.allowSchedulingOnMasters');
}

const NETWORK_SETTINGS = ['cluster.network', 'cluster.proxy.disabled', 'KubeNetworkConfig'];

/** The machine whose configuration says what the cluster's settings are. */
function representativeOf({ machines, isLoose }: Project): Machine | undefined {
  if (!isLoose) return machines.find(({ role }) => role === 'controlplane') ?? machines[0];
  const deciding = machines.filter(({ config }) => settingOf(config, ...NETWORK_SETTINGS));
  // Several patches may be alternatives.
  return deciding.length === 1 ? deciding[0] : deciding.find(({ config }) => settingOf(config, 'cluster.network'));
}

function fragmentOf(project: Project, main: Machine): Fragment {
  const { machines, listsEveryNode: complete, isLoose } = project;
  const at = isLoose ? main.at : project.at;
  const schedules = schedulesOnControlPlanes(main);
  // What `gen config` makes is for a role, until a further command patches it for a node.
  const isRole = (machine: Machine): boolean => machine.generated !== undefined && machine.at === project.at;
  const isNode = (machine: Machine): boolean =>
    project.toolFile !== undefined ||
    (!isLoose && !isRole(machine) && (machine.name !== undefined || ownAddresses(machine.config).length > 0));
  const forwards = setting(main, 'false', 'machine.features.hostDNS.forwardKubeDNSToHost');
  const controlPlanes = { name: 'the control plane role', at, complete };
  const names = ['cluster.apiServer.certSANs.*', 'KubeAPIServerConfig.certExtraSANs.*'];
  const domain = setting(main, 'cluster.local', 'cluster.network.dnsDomain', 'KubeNetworkConfig.dnsDomain');
  return {
    path: at.file.path,
    at,
    files: [
      ...(project.files ?? []),
      ...machines.flatMap(({ layers }) => layers.map(({ patch }) => patch.at.file.path)),
    ],
    name: project.name ?? nameFromPath(folderOf(at.file.path), /^(?:talos|patches|templates|scripts|)$/) ?? 'talos',
    // A script may generate each role's configuration with a command of its own.
    joinKey: main.generated && !project.toolFile ? `talos:${at.file.path}:${project.name ?? ''}` : undefined,
    installer: 'talos',
    release: releaseOf(project),
    kubernetesVersion: kubernetesVersionOf(main) ?? UNKNOWN,
    nodes: machines.filter(isNode).map((machine) => nodeOf(machine, schedules === true)),
    roles: {
      'control-plane': controlPlanes,
      etcd: controlPlanes,
      worker: {
        name: 'the worker role',
        at,
        complete: complete && main.isWhole && schedules !== undefined && !hasDocuments(main),
      },
    },
    network: networkOf(main, machines),
    settings: new Map([
      [
        'dnsDomain',
        { value: domain, fixedBecause: 'Running pods and the certificates of Services keep the old domain.' },
      ],
    ]),
    attachments: [
      ...textsOf(main.config, ...names)
        .filter(({ value }) => value !== GENERATED)
        .map((name) => attach(certificateNames, name)),
      attach(installerTraits, { trait: 'forbids-module-loading', at }),
      ...(forwards.known && isTrue(forwards.value)
        ? [attach(installerTraits, { trait: 'forwards-dns-to-host', at: forwards.at })]
        : []),
    ],
    consequences: CONSEQUENCES,
  };
}

function identityOf({ name, toolFile, machines: [first] }: Project): string | undefined {
  const [written] = first ? textsOf(first.config, 'cluster.controlPlane.endpoint', 'KubeClusterConfig.endpoint') : [];
  const endpoint = textAt(toolFile?.root, 'endpoint') ?? written;
  return endpoint && `${name ?? ''} ${endpoint.value}`;
}

/** Loose patches make a cluster only where nothing else does: beside one, they are spare parts. */
export function fragmentsOf(projects: readonly Project[]): Fragment[] {
  const ofTools = new Set(projects.flatMap((project) => (project.toolFile ? (identityOf(project) ?? []) : [])));
  // What a tool once wrote out is no further cluster.
  const isOutput = (project: Project): boolean => !project.toolFile && ofTools.has(identityOf(project) ?? '');
  const sure = projects.filter((project) => !project.isLoose && !isOutput(project));
  const committed = sure.filter(({ machines }) => machines.some(({ generated }) => !generated));
  // A script and the configurations that it made are one cluster.
  const isCommitted = ({ toolFile, name, machines }: Project): boolean =>
    !toolFile &&
    machines.every(({ generated }) => generated) &&
    committed.some((other) => name === undefined || other.name === name);
  return (sure.length > 0 ? sure.filter((project) => !isCommitted(project)) : projects).flatMap((project) => {
    const main = representativeOf(project);
    return main ? fragmentOf(project, main) : [];
  });
}
