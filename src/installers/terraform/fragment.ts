import type { ClusterNode, Role, Setting } from '../../cluster/cluster.js';
import type { Consequences } from '../../cluster/consequences.js';
import type { Fragment, FragmentRole } from '../../cluster/fragment.js';
import { parseCidr } from '../../core/addresses.js';
import { defaulted, UNKNOWN, written, type Fact } from '../../core/fact.js';
import { isDnsName } from '../../core/names.js';
import { childOf, folderOf, nameOf } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { isScalar } from '../../core/value.js';
import type { Inputs } from './deployment.js';
import { groupValues } from './group-vars.js';

/** The machines that a module makes for Kubespray. */
export interface Machines {
  readonly name: Fact<string>;
  readonly nodes: readonly ClusterNode[];
  /** For each role, the variable to edit and whether the files show every member. */
  readonly roles: Readonly<Record<Role, Omit<FragmentRole, 'name'>>>;
  readonly nodeRanges: readonly Fact<string>[];
  readonly settings?: ReadonlyMap<string, Setting>;
  /** The module or its inputs may differ from what we see, so a wrong count is no error. */
  readonly doubtful: boolean;
  /** A sentence on how the etcd members come about. */
  readonly etcdNote: string;
  /** Where Terraform is told that the variables lie, if not beside the file. */
  readonly groupVars?: string;
}

/** A node called `prefix-suffix`. If the name is invalid, the finding goes to the part that makes it so. */
export function nodeNamed(prefix: Fact<string>, suffix: string, at: Span, roles: readonly Role[]): ClusterNode {
  if (!prefix.known) return { name: suffix, at, roles, address: UNKNOWN };
  const name = `${prefix.value}-${suffix}`;
  const nodeName = { ...prefix, value: name, ...(isDnsName(`${prefix.value}-a`) && { at, isDefault: false }) };
  return { name, at, roles, address: UNKNOWN, nodeName };
}

export function groupVarsOf({ deployment, db }: Inputs, elsewhere: string | undefined): string | undefined {
  const beside = childOf(folderOf(deployment.main.file.path), 'group_vars');
  return [beside, elsewhere].find((folder) => folder !== undefined && db.kind(folder) === 'folder');
}

export function fragmentOf(inputs: Inputs, machines: Machines): Fragment {
  const { deployment, db, top } = inputs;
  const { path } = deployment.main.file;
  const groupVars = groupVarsOf(inputs, machines.groupVars);
  const valuesOf = (name: string): ReturnType<typeof groupValues> =>
    groupVars === undefined ? [] : groupValues(db, groupVars, name);
  const asserts = valuesOf('ignore_assert_errors').every(
    (value) => isScalar(value) && /^(false|no)$/i.test(String(value.value)),
  );
  const consequences: Consequences = {
    'even-etcd': {
      severity: asserts && !machines.doubtful ? 'error' : 'warning',
      symptom: `Terraform would create the machines, and Kubespray then fail at "Stop if even number of etcd hosts". ${machines.etcdNote}`,
    },
    'invalid-node-name': {
      severity: asserts ? 'error' : 'warning',
      symptom:
        'Terraform would create the machines under such host names, and Kubespray then fail at "Stop if bad hostname".',
    },
    'no-control-plane': { severity: 'warning' },
    'no-etcd': { severity: 'warning' },
    'no-worker': { severity: 'warning' },
    'node-range-overlap': { severity: groupVars === undefined ? 'notice' : 'warning' },
  };
  const rangesOf = (name: string, fallback: string): Fact<string>[] => {
    const [value, ...others] = valuesOf(name);
    if (!value) return [defaulted(name, fallback, top)];
    return others.length === 0 && value.kind === 'string' && parseCidr(value.value)
      ? [written(name, value.value, value)]
      : [];
  };
  return {
    path,
    at: top,
    files: deployment.layers.map(({ file }) => file.path),
    joinKey: deployment.hasSiblings ? undefined : `folder:${folderOf(groupVars ?? path)}`,
    name:
      machines.name.known && !machines.name.isDefault ? machines.name.value : nameOf(folderOf(path)) || nameOf(path),
    installer: 'kubespray',
    nodes: machines.nodes,
    roles: {
      'control-plane': { name: 'kube_control_plane', ...machines.roles['control-plane'] },
      etcd: { name: 'etcd', ...machines.roles.etcd },
      worker: { name: 'kube_node', ...machines.roles.worker },
    },
    network: {
      nodeRanges: machines.nodeRanges,
      podRanges: rangesOf('kube_pods_subnet', '10.233.64.0/18'),
      serviceRanges: rangesOf('kube_service_addresses', '10.233.0.0/18'),
    },
    settings: machines.settings,
    consequences,
  };
}
