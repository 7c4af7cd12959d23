import { memoize } from '../../core/collections.js';
import type { Span } from '../../core/source-file.js';
import { isScalar, valueAt, type MapValue, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { manifestsOf, type History, type Manifest, type ObjectId } from '../manifest.js';
import type { Gap } from '../target.js';
import type { FieldSpec } from './field-spec.js';

/** An object on its way through a build. All its text is as written, `${X}` too. */
export interface Resource extends ObjectId {
  readonly apiVersion: string;
  readonly written: MapValue;
  readonly history: History;
}

/** What a kustomization has gathered so far. */
export interface Accumulation {
  readonly resources: readonly Resource[];
  readonly gaps: readonly Gap[];
  /** The fields that `configurations` add to the built-in ones. */
  readonly fields: readonly FieldSpec[];
}

export const NOTHING: Accumulation = { resources: [], gaps: [], fields: [] };

export const NO_HISTORY: History = { ids: [], prefixes: [], suffixes: [] };

export function withGap(from: Accumulation, kind: Gap['kind'], at: Span): Accumulation {
  return { ...from, gaps: [...from.gaps, { kind, at }] };
}

/** A scalar as text, or '' for anything else. */
export function textAt(root: Value | undefined, ...path: readonly string[]): string {
  const value = valueAt(root, ...path);
  return value && isScalar(value) && value.kind !== 'null' ? String(value.value) : '';
}

export function resourceOf(written: MapValue, history = NO_HISTORY): Resource {
  return {
    apiVersion: textAt(written, 'apiVersion'),
    kind: textAt(written, 'kind'),
    name: textAt(written, 'metadata', 'name'),
    namespace: textAt(written, 'metadata', 'namespace'),
    written,
    history,
  };
}

/** The object with new content. It can still be selected by the name that it had. */
export function rewritten(resource: Resource, written: MapValue): Resource {
  if (written === resource.written) return resource;
  const { kind, name, namespace, history } = resource;
  const next = resourceOf(written, history);
  if (next.kind === kind && next.name === name && next.namespace === namespace) return next;
  return { ...next, history: { ...history, ids: [...history.ids, { kind, name, namespace }] } };
}

export const manifestsOfResource = memoize(({ written, history }: Resource): Manifest[] =>
  manifestsOf(written).map((manifest) => ({ history, ...manifest })),
);

export function idsOf(resource: Resource): ObjectId[] {
  return [...resource.history.ids, resource];
}

export function groupOf({ apiVersion }: Resource): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));
}

export function versionOf({ apiVersion }: Resource): string {
  return apiVersion.slice(apiVersion.indexOf('/') + 1);
}

export function isBuiltIn(resource: Resource): boolean {
  return /^(?:[a-z]*|(?!gateway|snapshot)[a-z]+(?:\.authorization|\.apiserver)?\.k8s\.io)$/.test(groupOf(resource));
}

/** Those that Kustomize knows of. It gives a namespace to any other kind. */
const CLUSTER_WIDE = new Set(
  `APIService CSIDriver CSINode CertificateSigningRequest ClusterRole ClusterRoleBinding ComponentStatus CustomResourceDefinition
  FlowSchema IngressClass MutatingWebhookConfiguration Namespace Node PersistentVolume PodSecurityPolicy PriorityClass
  PriorityLevelConfiguration RuntimeClass StorageClass ValidatingWebhookConfiguration VolumeAttachment`.split(/\s+/),
);

export function isClusterWide(resource: Resource): boolean {
  return CLUSTER_WIDE.has(resource.kind) && isBuiltIn(resource);
}

/** The namespace by which Kustomize compares objects. */
export function namespaceOf(resource: Resource, { namespace }: ObjectId = resource): string {
  return isClusterWide(resource) ? '' : namespace || 'default';
}

export function keyOf(resource: Resource, id: ObjectId = resource): string {
  return `${resource.apiVersion} ${id.kind} ${namespaceOf(resource, id)} ${id.name}`;
}

/** Whether `resource` has, or once had, the kind, name and namespace of `wanted`. */
export function answersTo(resource: Resource, wanted: Resource): boolean {
  return idsOf(resource).some((id) => id.name === wanted.name && keyOf(resource, id) === keyOf(wanted));
}

export function titleOf({ kind, name }: ObjectId): string {
  return `${/^\w+$/.test(kind) ? kind : quote(kind)} ${quote(name)}`;
}

export function placeOf({ written }: Resource): Value {
  return valueAt(written, 'metadata', 'name') ?? written;
}
