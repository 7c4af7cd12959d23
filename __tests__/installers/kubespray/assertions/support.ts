export const INVENTORY = 'inventory/prod/hosts.ini';
export const VARIABLES = 'inventory/prod/group_vars/k8s_cluster.yml';

const HOSTS = `[kube_control_plane]
cp1 ansible_host=10.0.0.11

[etcd]
cp1

[kube_node]
worker1 ansible_host=10.0.0.21

[k8s_cluster:children]
kube_control_plane
kube_node
`;

/** A healthy cluster with no variables, for a tag or a branch of Kubespray. */
function clusterFor(release) {
  if (release === NO_PIN) return { [INVENTORY]: HOSTS };
  const source = '  - name: https://github.com/kubernetes-sigs/kubespray\n    type: git';
  return { [INVENTORY]: HOSTS, 'requirements.yml': `collections:\n${source}\n    version: ${release}\n` };
}

export const NO_PIN = '';
export const SKIPPING = 'ignore_assert_errors: true';

export const on = (release, ...lines) => ({ ...clusterFor(release), [VARIABLES]: `${lines.join('\n')}\n` });
export const withVariables = (...lines) => on('v2.30.0', ...lines);
export const running = (release, command) => ({ ...clusterFor(release), 'run.sh': `ansible-playbook ${command}\n` });

/** Adds a copy of Kubespray with these role defaults. */
export const withCopy = (files, defaults) => ({
  ...files,
  'kubespray/roles/kubernetes/node/tasks/main.yml': '---\n',
  'kubespray/roles/kubespray_defaults/defaults/main/main.yml': `${defaults}\n`,
});

const finding =
  (severity) =>
  (files, line = 1, more = {}) => ({
    files,
    at: [typeof line === 'number' ? `${VARIABLES}:${line}` : line],
    severity,
    ...more,
  });
export const error = finding('error');
export const warning = finding('warning');
export const fixedTo = (...lines) => ({ fixed: { [VARIABLES]: `${lines.join('\n')}\n` } });
