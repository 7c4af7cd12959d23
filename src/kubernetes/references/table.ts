/**
 * A path is a list of keys with spaces between them, in which `*` is each item of a list and `**` is any depth.
 * `pod` starts at the spec of a workload's pods, and `container` at each of their containers.
 */
export interface Naming {
  /** The kinds that have the field, or `pod` or `container`. */
  readonly from: string;
  /** To the mapping that holds the name. */
  readonly path: string;
  /** The key of the name; by default `name`. */
  readonly name?: string;
  /** The kind that is named, unless the mapping `saysKind`. */
  readonly kind: string;
  /** The mapping may have `kind`, `namespace` and `group` of its own. */
  readonly saysKind?: true;
  /** The mapping names an object only if it has this `type`, and the chart's values have none of the sections that make one. */
  readonly volume?: { readonly type: string; readonly madeBy: readonly string[] };
  /** From the mapping, to the keys of the named object that are read. */
  readonly keys?: string;
  /** From the mapping, to the keys that are mounted singly. */
  readonly subPaths?: readonly string[];
  /** From the mapping, to the port of the named Service. */
  readonly ports?: readonly string[];
}

const ROUTES = 'HTTPRoute GRPCRoute TLSRoute TCPRoute UDPRoute';
const BINDINGS = 'RoleBinding ClusterRoleBinding';
const ISSUERS = 'Issuer ClusterIssuer';
const DNS_SOLVER = 'spec acme solvers * dns01 **';
const SUB_PATHS = ['subPath', 'globalMounts * subPath', 'advancedMounts ** subPath'];
const BACKEND_PORTS = ['port number', 'port name'];

/** Which field names which kind. */
export const NAMINGS: readonly Naming[] = [
  { from: 'container', path: 'env * valueFrom configMapKeyRef', kind: 'ConfigMap', keys: 'key' },
  { from: 'container', path: 'env * valueFrom secretKeyRef', kind: 'Secret', keys: 'key' },
  { from: 'container', path: 'envFrom * configMapRef', kind: 'ConfigMap' },
  { from: 'container', path: 'envFrom * secretRef', kind: 'Secret' },
  { from: 'pod', path: '', name: 'serviceAccountName', kind: 'ServiceAccount' },
  { from: 'pod', path: 'imagePullSecrets *', kind: 'Secret' },
  { from: 'pod', path: 'volumes * configMap', kind: 'ConfigMap', keys: 'items * key' },
  { from: 'pod', path: 'volumes * secret', name: 'secretName', kind: 'Secret', keys: 'items * key' },
  { from: 'pod', path: 'volumes * projected sources * configMap', kind: 'ConfigMap', keys: 'items * key' },
  { from: 'pod', path: 'volumes * projected sources * secret', kind: 'Secret', keys: 'items * key' },
  { from: 'pod', path: 'volumes * persistentVolumeClaim', name: 'claimName', kind: 'PersistentVolumeClaim' },
  { from: 'PersistentVolumeClaim', path: 'spec', name: 'volumeName', kind: 'PersistentVolume' },
  { from: 'PersistentVolumeClaim', path: 'spec', name: 'storageClassName', kind: 'StorageClass' },
  { from: 'HorizontalPodAutoscaler', path: 'spec scaleTargetRef', kind: 'Deployment', saysKind: true },
  { from: 'Ingress', path: 'spec rules * http paths * backend service', kind: 'Service', ports: BACKEND_PORTS },
  { from: 'Ingress', path: 'spec defaultBackend service', kind: 'Service', ports: BACKEND_PORTS },
  {
    from: 'Ingress',
    path: 'spec rules * http paths * backend',
    name: 'serviceName',
    kind: 'Service',
    ports: ['servicePort'],
  },
  {
    from: 'IngressRoute IngressRouteTCP',
    path: 'spec routes * services *',
    kind: 'Service',
    saysKind: true,
    ports: ['port'],
  },
  { from: 'IngressRoute', path: 'spec routes * middlewares *', kind: 'Middleware', saysKind: true },
  { from: 'IngressRoute', path: 'spec tls', name: 'secretName', kind: 'Secret' },
  { from: 'Middleware', path: 'spec chain middlewares *', kind: 'Middleware', saysKind: true },
  { from: 'Middleware', path: 'spec basicAuth', name: 'secret', kind: 'Secret' },
  { from: ISSUERS, path: `${DNS_SOLVER} apiTokenSecretRef`, kind: 'Secret', keys: 'key' },
  { from: ISSUERS, path: `${DNS_SOLVER} apiKeySecretRef`, kind: 'Secret', keys: 'key' },
  { from: ISSUERS, path: `${DNS_SOLVER} secretAccessKeySecretRef`, kind: 'Secret', keys: 'key' },
  { from: 'ScheduledBackup Pooler Database', path: 'spec cluster', kind: 'Cluster' },
  { from: 'Cluster', path: 'spec bootstrap initdb secret', kind: 'Secret' },
  { from: 'Cluster', path: 'spec superuserSecret', kind: 'Secret' },
  { from: 'Cluster ObjectStore', path: 'spec ** s3Credentials accessKeyId', kind: 'Secret', keys: 'key' },
  { from: 'Cluster ObjectStore', path: 'spec ** s3Credentials secretAccessKey', kind: 'Secret', keys: 'key' },
  { from: 'HelmRelease', path: 'spec chart spec sourceRef', kind: 'HelmRepository', saysKind: true },
  { from: 'HelmRelease', path: 'spec chartRef', kind: 'OCIRepository', saysKind: true },
  { from: 'ImagePolicy', path: 'spec imageRepositoryRef', kind: 'ImageRepository', saysKind: true },
  { from: 'Ingress', path: 'metadata annotations', name: 'cert-manager.io/issuer', kind: 'Issuer' },
  {
    from: 'Ingress Gateway',
    path: 'metadata annotations',
    name: 'cert-manager.io/cluster-issuer',
    kind: 'ClusterIssuer',
  },
  { from: 'Certificate', path: 'spec issuerRef', kind: 'Issuer', saysKind: true },
  { from: BINDINGS, path: 'roleRef', kind: 'Role', saysKind: true },
  { from: BINDINGS, path: 'subjects *', kind: 'ServiceAccount', saysKind: true },
  { from: ROUTES, path: 'spec parentRefs *', kind: 'Gateway', keys: 'sectionName', saysKind: true },
  { from: ROUTES, path: 'spec rules * backendRefs *', kind: 'Service', saysKind: true, ports: ['port'] },
  { from: 'ExternalSecret', path: 'spec secretStoreRef', kind: 'SecretStore', saysKind: true },
  // Charts pass these on under Kubernetes' own names.
  { from: 'HelmRelease', path: 'spec values **', name: 'existingClaim', kind: 'PersistentVolumeClaim' },
  {
    from: 'HelmRelease',
    path: 'spec values persistence **',
    kind: 'ConfigMap',
    subPaths: SUB_PATHS,
    volume: { type: 'configMap', madeBy: ['configMaps', 'configmap'] },
  },
  {
    from: 'HelmRelease',
    path: 'spec values persistence **',
    kind: 'Secret',
    subPaths: SUB_PATHS,
    volume: { type: 'secret', madeBy: ['secrets', 'secret'] },
  },
  { from: 'HelmRelease', path: 'spec values **', name: 'existingSecret', kind: 'Secret' },
  { from: 'HelmRelease', path: 'spec values **', name: 'existingSecretName', kind: 'Secret' },
  { from: 'HelmRelease', path: 'spec values **', name: 'envFromSecret', kind: 'Secret' },
  {
    from: 'HelmRelease',
    path: 'spec values ** persistentVolumeClaim',
    name: 'claimName',
    kind: 'PersistentVolumeClaim',
  },
  { from: 'HelmRelease', path: 'spec values ** configMapKeyRef', kind: 'ConfigMap', keys: 'key' },
  { from: 'HelmRelease', path: 'spec values ** envFrom * secretRef', kind: 'Secret' },
  { from: 'HelmRelease', path: 'spec values ** envFrom * configMapRef', kind: 'ConfigMap' },
  { from: 'HelmRelease', path: 'spec values ** secretKeyRef', kind: 'Secret', keys: 'key' },
  { from: 'HelmRelease', path: 'spec values ** parentRefs *', kind: 'Gateway', keys: 'sectionName', saysKind: true },
  { from: 'HelmRelease', path: 'spec values ** annotations', name: 'cert-manager.io/issuer', kind: 'Issuer' },
  {
    from: 'HelmRelease',
    path: 'spec values ** annotations',
    name: 'cert-manager.io/cluster-issuer',
    kind: 'ClusterIssuer',
  },
];

/** An object that a controller makes from another. */
export interface Making {
  readonly kind: string;
  /** Paths to its name. Without one it has the name of its maker. */
  readonly names: readonly string[];
  readonly inEveryNamespace?: true;
  /** Another kind of the same name, which it makes if it has this path. */
  readonly also?: { readonly kind: string; readonly path: string };
}

export const MAKINGS: ReadonlyMap<string, Making> = new Map<string, Making>([
  ['ExternalSecret', { kind: 'Secret', names: ['spec target name'] }],
  ['SealedSecret', { kind: 'Secret', names: [] }],
  ['OnePasswordItem', { kind: 'Secret', names: [] }],
  ['Certificate', { kind: 'Secret', names: ['spec secretName'] }],
  ['SopsSecret', { kind: 'Secret', names: ['spec secretTemplates * name'] }],
  ['VaultStaticSecret', { kind: 'Secret', names: ['spec destination name'] }],
  ['ClusterSecret', { kind: 'Secret', names: [], inEveryNamespace: true }],
  [
    'ClusterExternalSecret',
    {
      kind: 'Secret',
      names: ['spec externalSecretSpec target name', 'spec externalSecretName'],
      inEveryNamespace: true,
    },
  ],
  [
    'Bundle',
    { kind: 'ConfigMap', names: [], inEveryNamespace: true, also: { kind: 'Secret', path: 'spec target secret' } },
  ],
]);

export const CLUSTER_KINDS = new Set([
  'ClusterIssuer',
  'ClusterRole',
  'ClusterSecretStore',
  'PersistentVolume',
  'StorageClass',
]);

/** Under Flux, its own rules follow the names of these. */
export const FLUX_SOURCE = /^(?:(?:Git|Helm|OCI|Image)Repository|HelmChart|Bucket|ExternalArtifact)$/;

/** Kinds that are taken for one another. */
export const TWIN_KINDS: readonly (readonly string[])[] = [
  ['ConfigMap', 'Secret'],
  ['Issuer', 'ClusterIssuer'],
  ['Role', 'ClusterRole'],
  ['SecretStore', 'ClusterSecretStore'],
  ['Deployment', 'StatefulSet'],
];

/** Many objects name one of these, so its being in use does not show that another was meant. */
export const SHARED_KINDS = new Set([
  'Issuer',
  'ClusterIssuer',
  'Gateway',
  'SecretStore',
  'ClusterSecretStore',
  'Middleware',
]);

/** Kubernetes makes these itself. */
export const BUILT_IN_NAME =
  /^(?:ServiceAccount default|ConfigMap kube-root-ca\.crt|Service kubernetes|ClusterRole (?:cluster-admin|admin|edit|view)|\w*Role (?:system:.*|extension-apiserver-authentication-reader))$/;
