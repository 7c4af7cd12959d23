import { parseJson } from '../formats/json/index.js';
import type { Problem } from '../formats/problem.js';
import { parseYaml } from '../formats/yaml/index.js';
import { memoize } from '../core/collections.js';
import { extensionOf } from '../core/paths.js';
import type { SourceFile, Span } from '../core/source-file.js';
import { withUnknowns, withoutSops } from '../core/unknowns.js';
import { itemsAt, stringAt, type MapValue, type Value } from '../core/value.js';

/** A namespace that is not written is ''. */
export interface ObjectId {
  readonly kind: string;
  readonly name: string;
  readonly namespace: string;
}

/** What Kustomize has done to an object. */
export interface History {
  /** What it was called before each change of name or namespace, oldest first. */
  readonly ids: readonly ObjectId[];
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
  readonly isGenerated?: boolean;
  /** The hash of its content, after its name. */
  readonly hash?: 'due' | 'added';
}

/** One Kubernetes object. */
export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  /** Absent where it is not written, or cannot be known. */
  readonly name: string | undefined;
  readonly namespace: string | undefined;
  /** Its name or, without one, its kind. */
  readonly at: Span;
  /** Text that holds `${X}`, `{{ }}` or ciphertext is an unknown value here. */
  readonly root: MapValue;
  /** The same tree with all text as written: the place to take an embedded document from. */
  readonly written: MapValue;
  /** Set on what Kustomize has built. */
  readonly history?: History;
}

export interface Manifests {
  readonly manifests: readonly Manifest[];
  readonly problems: readonly Problem[];
}

/** The objects of one document: itself, the items of a `List`, or none. */
export function manifestsOf(written: Value): Manifest[] {
  const apiVersion = stringAt(written, 'apiVersion');
  const kind = stringAt(written, 'kind');
  if (written.kind !== 'map' || !apiVersion || !kind) return [];
  if (kind.value.endsWith('List') && written.entries.has('items'))
    return itemsAt(written, 'items').flatMap(manifestsOf);

  const root = withUnknowns(withoutSops(written));
  if (root.kind !== 'map') return [];
  const name = stringAt(root, 'metadata', 'name');
  const namespace = stringAt(root, 'metadata', 'namespace')?.value;
  return [
    { apiVersion: apiVersion.value, kind: kind.value, name: name?.value, namespace, at: name ?? kind, root, written },
  ];
}

/** The objects in a YAML or JSON file, read as kubectl reads them. The caller reports the problems if the file is its own. */
export const manifestsIn = memoize((file: SourceFile): Manifests => {
  const isJson = extensionOf(file.derivation?.name ?? file.path) === '.json';
  const { documents, problems } = isJson ? parseJson(file) : parseYaml(file, 'kubernetes');
  return { manifests: documents.flatMap(manifestsOf), problems };
});
