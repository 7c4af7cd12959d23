import { groupNames, type GroupNames } from '../../ansible/installer-groups.js';
import { coreNeeds } from '../../ansible/release/pins.js';
import { SourceFile } from '../../core/source-file.js';
import { isInWindow, type Window } from '../../core/version.js';
import { lookalikes } from '../../repo/lookalikes.js';
import { supply } from '../../workspace/query.js';

// What shared code needs to know to recognise Kubespray's files.

/** Kubespray stops on any other ansible-core. Read from playbooks/ansible_version.yml, up to v2.31.0. */
const KUBESPRAY_NEEDS: readonly (readonly [kubespray: Window, core: Window])[] = [
  [{ until: '2.23' }, { until: '2.13' }],
  [
    { since: '2.23', until: '2.29' },
    { since: '2.14', until: '2.17' },
  ],
  [
    { since: '2.29', until: '2.31' },
    { since: '2.17', until: '2.18' },
  ],
  [
    { since: '2.31', until: '2.32' },
    { since: '2.18', until: '2.19' },
  ],
];
const KUBESPRAY_COLLECTION =
  /kubernetes[-_]sigs[./]kubespray(?:(?!\n\s*-)[^]){0,200}?(?:version: *["']?|,)(?:v|release-)?(2\.\d+)/;

const GROUPS: GroupNames = {
  mention: /kube[_-](?:node|control|master)/,
  read: /^etcd$/,
  telling: /^(?:kube[_-](?:control[_-]plane|master|node)|k8s[_-]cluster)$/,
  controlPlane: /^kube[_-](?:control|master)/,
  made: /^k8s_cluster$/,
  // Old releases need these.
  required: /^(?:kube-(?:master|node|ingress)|k8s-cluster|calico-rr|no-floating)$/,
};

/** A playbook is checked for the variables that it hands to Kubespray. */
const SETS_VARIABLES =
  /^ ?- +[\w.]{0,20}import_playbook\b.{0,200}kubespray.{0,200}\r?\n(?:.{0,200}\r?\n){0,3}? +vars\b/im;

function neededBy(requirements: string): Window[] {
  const version = KUBESPRAY_COLLECTION.exec(requirements)?.[1];
  return KUBESPRAY_NEEDS.flatMap(([kubespray, core]) => (version && isInWindow(version, kubespray) ? core : []));
}

export const signs = [
  supply(groupNames, () => [GROUPS]),
  supply(coreNeeds, () => [{ folder: 'kubespray', neededBy }]),
  supply(lookalikes, () => [{ isDamaged: ({ text }: SourceFile) => SETS_VARIABLES.test(text) }]),
];
