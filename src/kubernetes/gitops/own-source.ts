import { childOf, isWithin, resolveInside } from '../../core/paths.js';
import type { Db } from '../../workspace/query.js';

/** A path that some file says a source holds. */
export interface Claim {
  readonly path: string;
  /** The file that says so. */
  readonly by: string;
}

/** One spelling for the HTTPS, SSH and scp forms of an address. */
export function normalUrl(url: string): string {
  return url
    .trim()
    .toLowerCase()
    .replace(/^[a-z+]+:\/\//, '')
    .replace(/^[^/@]*@/, '')
    .replace(/:\d+\/|:/, '/')
    .replace(/\/$/, '')
    .replace(/\.git$/, '');
}

/** A source's path as one of ours, where the source starts at `root`. */
export function pathUnder(root: string, path: string): string | undefined {
  const inside = resolveInside('', path.replace(/^\/+/, ''));
  return inside === undefined ? undefined : inside === '' ? root : childOf(root, inside);
}

/**
 * Whether a source is this repository, from `root` down. A checkout need not know its own address, so the paths decide: at least half
 * of them are here, and not by chance, as a lone "deploy" or "config/default" may be.
 */
export function holdsClaims(db: Db, claims: readonly Claim[], root = '', isLikely = false): boolean {
  const paths = new Map<string, boolean>();
  for (const claim of claims) {
    const path = pathUnder(root, claim.path);
    if (path !== undefined && path !== root) paths.set(path, paths.get(path) === true || isWithin(claim.by, path));
  }
  const found = [...paths].filter(([path]) => db.kind(path) !== undefined);
  if (found.some(([, holdsItsClaim]) => holdsItsClaim) && isLikely) return true;
  const isTelling =
    isLikely || found.length > 1 || found.some(([path, holdsItsClaim]) => holdsItsClaim || !isCommonPath(path));
  return found.length > 0 && isTelling && found.length * 2 >= paths.size;
}

function isCommonPath(path: string): boolean {
  return /^(?:deploy(?:ments?)?|config|kustomize|manifests?|k8s|kubernetes|charts?|helm|install|crds?|base)(?:\/(?:default|crds?|base|kubernetes|helm|charts?))?$/.test(
    path,
  );
}
