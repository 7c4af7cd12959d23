import { childOf, isWithin } from '../../core/paths.js';
import { defineQuery, type Db } from '../../workspace/query.js';

export const DEFAULTS_ROLE = /^(.*?)\/?\broles\/kubespray[-_]defaults\//;

/** What upstream ships. Anything else in a copy, such as `inventory/prod`, is the owner's. */
const UPSTREAM_FOLDERS =
  /^(roles|playbooks|extra_playbooks|contrib|tests|test-infra|docs|library|plugins|scripts|meta|\.gitlab-ci|inventory\/(sample|local))(\/|$)/;
const UPSTREAM_FILES =
  /^(\.gitlab-ci\.yml|(pipeline\.)?Dockerfile|Vagrantfile|(galaxy|cluster|scale|reset|facts|ansible_version|legacy_groups|upgrade.cluster|remove.node|recover-control-plane)\.yml)$/;

/** The folders that hold a copy of Kubespray. */
export const kubesprayCopies = defineQuery('kubespray copies', (db): readonly string[] => {
  const folders = db.files.flatMap((path) =>
    path.includes('roles/kubespray') ? (DEFAULTS_ROLE.exec(path)?.[1] ?? []) : [],
  );
  return [...new Set(folders)].filter((folder) => db.kind(childOf(folder, 'roles/kubernetes')) === 'folder');
});

export function vendored(db: Db): (path: string) => string | undefined {
  const copies = db.get(kubesprayCopies);
  return (path) => {
    const isUpstream = copies.some((folder) => {
      const inside = folder === '' ? path : path.slice(folder.length + 1);
      return isWithin(path, folder) && (UPSTREAM_FOLDERS.test(inside) || UPSTREAM_FILES.test(inside));
    });
    return isUpstream ? 'it is part of a copy of Kubespray' : undefined;
  };
}
