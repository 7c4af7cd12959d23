import { mapFact, UNKNOWN, type Fact } from '../../core/fact.js';
import { isUnsetAt, settingAt, splitAtCommas, textAt } from '../../core/settings.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt, type Value } from '../../core/value.js';
import { parseVersion } from '../../core/version.js';
import validator from '../../formats/schema/compiled/kubeadm.js';
import { validate, type Violation } from '../../formats/schema/index.js';
import type { Manifest } from '../../kubernetes/index.js';
import { loadDocument } from '../../repo/placeholders.js';
import type { Db } from '../../workspace/query.js';
import { pinOf, type Pin } from './release.js';

export const GROUP = 'kubeadm.k8s.io/';

/** The API that each kind of document belongs to, where it is not kubeadm's own. */
export const COMPONENT_APIS: ReadonlyMap<string, string> = new Map([
  ['KubeletConfiguration', 'kubelet.config.k8s.io/v1beta1'],
  ['KubeProxyConfiguration', 'kubeproxy.config.k8s.io/v1alpha1'],
]);

/** The versions whose keys are known. v1beta2 has those of v1beta3 and two more. */
const READABLE = ['v1beta2', 'v1beta3', 'v1beta4'];

export interface KubeadmDocument {
  readonly kind: string;
  /** Such as `v1beta4`; absent for the kubelet's and kube-proxy's documents. */
  readonly version: string | undefined;
  /** With values that cannot be seen and placeholders made unknown. */
  readonly root: Value;
  readonly violations: readonly Violation[];
}

/** One file for `--config`. Its parts are absent where the file lacks them, or has them in a version that is not known. */
export interface KubeadmConfig {
  readonly file: SourceFile;
  readonly documents: readonly KubeadmDocument[];
  readonly cluster: Value | undefined;
  readonly init: Value | undefined;
  readonly join: Value | undefined;
  readonly kubelet: Value | undefined;
  readonly proxy: Value | undefined;
  /** Where it is pinned, and not a label such as `stable`. */
  readonly kubernetesVersion: Fact<string>;
  /** The release of kubeadm: the one that the user states, else that of the cluster's Kubernetes. */
  readonly pin: Pin;
}

export function isReadable({ version }: Pick<KubeadmDocument, 'version'>): boolean {
  return version === undefined || READABLE.includes(version);
}

/** The kinds of document that have a key at their top level. */
export function kindsWith(key: string): string[] {
  const { definitions } = validator.schema as { definitions: Record<string, { properties?: object }> };
  return Object.keys(definitions).filter(
    (name) => name.endsWith('Configuration') && Object.hasOwn(definitions[name]?.properties ?? {}, key),
  );
}

function documentOf(db: Db, { apiVersion, kind, root: written }: Manifest): KubeadmDocument {
  const version = apiVersion.startsWith(GROUP) ? apiVersion.slice(GROUP.length) : undefined;
  // A script commonly replaces $NAME before kubeadm sees the file.
  const root = loadDocument(db, written, 'expanded');
  const violations = isReadable({ version }) ? validate(root, validator, { nullIsAbsent: version !== undefined }) : [];
  return { kind, version, root, violations };
}

export function readConfig(db: Db, file: SourceFile, manifests: readonly Manifest[]): KubeadmConfig {
  const documents = manifests.map((manifest) => documentOf(db, manifest));
  const part = (kind: string): Value | undefined =>
    documents.find((document) => document.kind === kind && isReadable(document))?.root;
  const cluster = documents.find(({ kind }) => kind === 'ClusterConfiguration')?.root;
  const written = stringAt(cluster, 'kubernetesVersion') && textAt(cluster, 'kubernetesVersion');

  return {
    file,
    documents,
    cluster: part('ClusterConfiguration'),
    init: part('InitConfiguration'),
    join: part('JoinConfiguration'),
    kubelet: part('KubeletConfiguration'),
    proxy: part('KubeProxyConfiguration'),
    kubernetesVersion: written && parseVersion(written.value) ? written : UNKNOWN,
    pin: written && pinOf(written.value),
  };
}

/** kubeadm reads `010` in an IPv4 address as 10. */
export function withoutLeadingZeros(address: string): string {
  return address.replace(/(?<![\w:])0{1,9}(?=\d+(?![\w:]))/g, '');
}

function rangesAt(cluster: Value, key: string, fallback: string | undefined): Fact<string>[] {
  return splitAtCommas(mapFact(settingAt(cluster, ['networking', key], fallback), withoutLeadingZeros));
}

export function serviceRangesOf({ cluster }: KubeadmConfig): Fact<string>[] {
  return cluster ? rangesAt(cluster, 'serviceSubnet', '10.96.0.0/12') : [];
}

export function podRangesOf({ cluster }: KubeadmConfig): Fact<string>[] {
  return !cluster || isUnsetAt(cluster, 'networking', 'podSubnet') ? [] : rangesAt(cluster, 'podSubnet', undefined);
}

/** Whether a key is written under another spelling or in another place, which has been reported as that. */
export function isMisspelt({ documents }: KubeadmConfig, key: string): boolean {
  return documents.some(({ violations }) =>
    violations.some(
      ({ kind, suggestion, path }) => kind === 'unknown-key' && (suggestion === key || path.at(-1) === key),
    ),
  );
}
