import { childOf, isWithin } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { defineQuery, type Db } from '../../workspace/query.js';

export const KUBEADM_TEMPLATE = 'roles/kubernetes/control_plane/init/primary/templates/kubeadm-config.j2';
export const POOL_TEMPLATES = {
  kube_vip: 'roles/kubernetes/loadbalancer/kube_vip/templates/kube-vip-cm.tmpl',
  metallb: 'roles/kubernetes/loadbalancer/metallb/templates/metallb-ip-ap.tmpl',
} as const;
export type LoadBalancer = keyof typeof POOL_TEMPLATES;

/** The loop that prints each address as it stands, in the templates of 2.0.0 and later. */
const VERBATIM_LOOPS: Record<LoadBalancer, RegExp> = {
  kube_vip:
    /^data:\s*\{% for (\w+) in kubernetes_loadbalancer_addresses %\}\s*\{\{ \1 \}\}\s*\{% endfor %\}\s*(?![^])/m,
  metallb: /addresses:\s*\{% for (\w+) in kubernetes_loadbalancer_addresses %\}\s*- \{\{ \1 \}\}\s*\{% endfor %\}/,
};
const LANDMARKS = ['oss-k8s.sh', KUBEADM_TEMPLATE, ...Object.values(POOL_TEMPLATES)];
const PARTS =
  /^(roles\/(kubernetes|systems)|examples|files\/(ansible|tools)|templates\/ansible|modules\/(vm|server)|tests|linting-configs)(\/|$)|^playbooks\/(kubernetes-(un)?install|systems-install)\.yaml$/;

/** A copy of viya4-iac-k8s, whole or in part. */
export interface Upstream {
  read(path: string): SourceFile | undefined;
  has(path: string): boolean;
}

const upstreamRoots = defineQuery('upstream roots', (db): string[] => {
  const roots = db.files.flatMap((path) => {
    const landmark = LANDMARKS.find(
      (ending) => path.endsWith(ending) && (path === ending || path.endsWith(`/${ending}`)),
    );
    return landmark === undefined ? [] : [path.slice(0, Math.max(path.length - landmark.length - 1, 0))];
  });
  return [...new Set(roots)].sort((left, right) => right.length - left.length);
});

function upstreamAt(db: Db, root: string): Upstream {
  return {
    read: (path) => db.read(childOf(root, path)),
    has: (path) => db.kind(childOf(root, path)) !== undefined,
  };
}

/** The copy that holds a file, or else the repository's only one. */
export function upstreamFor(db: Db, path: string): Upstream | undefined {
  const roots = db.get(upstreamRoots);
  const root = roots.find((folder) => isWithin(path, folder)) ?? (roots.length === 1 ? roots[0] : undefined);
  return root === undefined ? undefined : upstreamAt(db, root);
}

/** False where the owner has changed the template, so that only rendering it shows what the addresses become. */
export function printsAddressesVerbatim(upstream: Upstream | undefined, balancer: LoadBalancer): boolean {
  const template = upstream?.read(POOL_TEMPLATES[balancer]);
  return !template || VERBATIM_LOOPS[balancer].test(template.text);
}

export function vendoredIn(db: Db): (path: string) => string | undefined {
  const copies = db.get(upstreamRoots).map((root) => {
    const upstream = upstreamAt(db, root);
    const changed = (['kube_vip', 'metallb'] as const).filter(
      (balancer) => !printsAddressesVerbatim(upstream, balancer),
    );
    return { root, own: changed.map((balancer) => childOf(root, `roles/kubernetes/loadbalancer/${balancer}`)) };
  });
  return (path) =>
    copies.some(
      ({ root, own }) =>
        isWithin(path, root) &&
        PARTS.test(path.slice(root === '' ? 0 : root.length + 1)) &&
        !own.some((role) => isWithin(path, role)),
    )
      ? 'it is part of a copy of viya4-iac-k8s'
      : undefined;
}
