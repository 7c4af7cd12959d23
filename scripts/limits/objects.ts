// The smallest healthy text of each object that the trials need. Each can be followed by more lines.

export type Texts = Readonly<Record<string, string>>;

export const object = (apiVersion: string, kind: string, name: string): string =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n`;

export const account = (name: string): string => object('v1', 'ServiceAccount', name);

export const fluxKustomization = (name: string, path: string): string =>
  `${object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name)}  namespace: flux-system\n` +
  `spec:\n  interval: 10m\n  prune: true\n  sourceRef: { kind: GitRepository, name: flux-system }\n  path: ${path}\n`;

export const FLUX_ROOT: Texts = { 'prod/flux-system/gotk-sync.yaml': fluxKustomization('flux-system', './prod') };

export const helmRelease = (name: string, chart = './chart'): string =>
  `${object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name)}  namespace: flux-system\nspec:\n  interval: 1h\n` +
  `  chart: { spec: { chart: ${chart}, sourceRef: { kind: GitRepository, name: flux-system } } }\n`;

export const CHART: Texts = { 'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n' };

export const REPOSITORY = 'https://git.example.com/site.git';

export const applicationSpec = (path: string, namespace = 'shop'): string =>
  `{ project: default, destination: { name: in-cluster, namespace: "${namespace}" }, source: { repoURL: "${REPOSITORY}", path: "${path}" } }`;

export const application = (name: string, path: string): string =>
  `${object('argoproj.io/v1alpha1', 'Application', name)}spec: ${applicationSpec(path, name)}\n`;

export const applicationSet = (name: string, generator: string, path: string): string =>
  `${object('argoproj.io/v1alpha1', 'ApplicationSet', name)}spec:\n  generators: [${generator}]\n` +
  `  template: { metadata: { name: "${name}-{{ n }}" }, spec: ${applicationSpec(path, '{{ n }}')} }\n`;

export const TALCONFIG =
  'clusterName: home\ntalosVersion: v1.12.6\nkubernetesVersion: v1.34.2\nendpoint: https://10.0.0.11:6443\n' +
  'nodes:\n  - { hostname: cp1, ipAddress: 10.0.0.11, installDisk: /dev/sda, controlPlane: true }\n';

export const PLAY = { 'hosts.ini': '[web]\nweb1\n', 'site.yml': '- hosts: web\n  roles: [r0]\n' };

export const base = (folder: string, objects: string, settings = ''): Texts => ({
  [`${folder}/kustomization.yaml`]: `resources: [objects.yaml]\n${settings}`,
  [`${folder}/objects.yaml`]: objects,
});

export const COMPONENT = 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n';

export const definition = (schema: string): string =>
  `${object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'shops.example.com')}spec:\n` +
  '  group: example.com\n  scope: Namespaced\n  names: { kind: Shop, plural: shops }\n' +
  `  versions: [{ name: v1, served: true, storage: true, schema: { openAPIV3Schema: ${schema} } }]\n`;

/** An object of the kind that `definition` defines. */
export const shop = (name: string, spec: string): string => `${object('example.com/v1', 'Shop', name)}spec: ${spec}\n`;

export const settings = (data: string): string =>
  `${object('v1', 'ConfigMap', 'settings')}  namespace: flux-system\ndata:\n${data}`;

/** A Flux Kustomization of the folder `web`, with the variables in `settings`. */
export const substituting = (name: string): string =>
  `${fluxKustomization(name, './web')}  postBuild: { substituteFrom: [{ kind: ConfigMap, name: settings }] }\n`;
