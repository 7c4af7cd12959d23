import { HOSTS, inventoryOf, pinned, VARIABLES } from '../../../src/installers/kubespray/rules/example.js';

export {
  CLUSTER_GROUP,
  HOSTS,
  inventoryOf,
  pinned,
  VARIABLES,
} from '../../../src/installers/kubespray/rules/example.js';

/** A healthy cluster with these lines in group_vars/all.yml. With no version, nothing shows the release. */
export const on = (version, ...lines) => ({
  ...(version && pinned(version)),
  [HOSTS]: inventoryOf(),
  [VARIABLES]: `${lines.join('\n')}\n`,
});
export const given = (...lines) => on('2.30.0', ...lines);
export const hosts = (groups, ...lines) => ({ ...given(...lines), [HOSTS]: inventoryOf(groups) });

/** One finding, on a line of the variables or at a place that is spelt out. */
export const finding = (severity, files, line, message?) => ({
  files,
  at: [typeof line === 'number' ? `${VARIABLES}:${line}` : line],
  severity,
  message,
});

export const VAULT = '$ANSIBLE_VAULT;1.1;AES256\n6162\n';

/** What makes a folder a copy of Kubespray, with checksums for these Kubernetes versions. */
export function copyOf(folder, versions, galaxy?) {
  const isBare = !versions[0].startsWith('v');
  const checksums = isBare
    ? 'roles/kubespray_defaults/vars/main/checksums.yml'
    : 'roles/kubespray-defaults/defaults/main/checksums.yml';
  return {
    [`${folder}/${checksums}`]: `kubelet_checksums:\n  amd64:\n${versions.map((each) => `    ${each}: abc\n`).join('')}`,
    [`${folder}/roles/kubernetes/node/tasks/main.yml`]:
      '- debug: { msg: "{{ ingress_nginx_enabled }} {{ site_flavour }}" }\n',
    ...(galaxy && { [`${folder}/galaxy.yml`]: `namespace: kubernetes_sigs\nname: kubespray\nversion: ${galaxy}\n` }),
  };
}

/** Every patch from .0 up to each of these versions. */
export const patchesUpTo = (...tops) =>
  tops.flatMap((top) => {
    const [, minor, last] = /^(.*)\.(\d+)$/.exec(top);
    return Array.from({ length: Number(last) + 1 }, (_, patch) => `${minor}.${patch}`);
  });
