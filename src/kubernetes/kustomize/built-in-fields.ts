import type { FieldSpec } from './field-spec.js';
import { specs } from './fields.js';

// The fields that Kustomize 5 changes without being told of them.

const WORKLOADS = 'Deployment ReplicaSet DaemonSet StatefulSet Job ReplicationController';
const JOB = 'spec/jobTemplate';
const BINDINGS = 'RoleBinding ClusterRoleBinding';
const WEBHOOKS = 'ValidatingWebhookConfiguration MutatingWebhookConfiguration';

const under = (prefix: string, paths: string): string => paths.trim().replace(/(?<=^|\s)(?=\S)/g, `${prefix}/`);
const inContainers = (paths: string): string => `${under('containers', paths)} ${under('initContainers', paths)}`;

function inPods(names: string, paths: string): FieldSpec[] {
  return [
    ...specs('nameReference', 'Pod', under('spec', paths), names),
    ...specs('nameReference', 'PodTemplate', under('template/spec', paths), names),
    ...specs('nameReference', WORKLOADS, under('spec/template/spec', paths), names),
    ...specs('nameReference', 'CronJob', under(`${JOB}/spec/template/spec`, paths), names),
  ];
}

function naming(names: string, kinds: string, paths: string): FieldSpec[] {
  return names.split(' ').flatMap((kind) => specs('nameReference', kinds, paths, kind));
}

function inTemplates(use: string, field: string): FieldSpec[] {
  return [
    ...specs(use, '', `+metadata/${field}`),
    ...specs(use, WORKLOADS, `+spec/template/metadata/${field}`),
    ...specs(use, 'CronJob', `+${JOB}/metadata/${field} +${JOB}/spec/template/metadata/${field}`),
  ];
}

const templateLabels = (use: string): FieldSpec[] => [
  ...inTemplates(use, 'labels'),
  ...specs(use, 'StatefulSet', '+spec/volumeClaimTemplates[]/metadata/labels'),
];

const POD_SELECTORS = ['podAffinity', 'podAntiAffinity']
  .flatMap((affinity) => [
    `affinity/${affinity}/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm`,
    `affinity/${affinity}/requiredDuringSchedulingIgnoredDuringExecution`,
  ])
  .concat('topologySpreadConstraints')
  .map((path) => `spec/template/spec/${path}/labelSelector/matchLabels`)
  .join(' ');

const INGRESS_SECRETS = String.raw`spec/tls/secretName metadata/annotations/ingress.kubernetes.io\/auth-secret
  ${['auth-secret', 'auth-tls-secret'].map((name) => String.raw`metadata/annotations/nginx.ingress.kubernetes.io\/${name}`).join(' ')}`;

const BUILT_IN_FIELDS: readonly FieldSpec[] = [
  ...specs('namespace', 'APIService', '+spec/service/namespace'),
  ...specs('namespace', 'CustomResourceDefinition', 'spec/conversion/webhook/clientConfig/service/namespace'),
  ...specs('replicas', 'Deployment ReplicationController ReplicaSet StatefulSet', '+spec/replicas'),
  ...specs('images', '', 'spec/volumes[]/image/reference spec/template/spec/volumes[]/image/reference'),
  ...inTemplates('commonAnnotations', 'annotations'),
  ...specs('labels', '', '+metadata/labels'),
  ...templateLabels('templateLabels'),
  ...templateLabels('commonLabels'),
  ...specs('commonLabels', 'Service ReplicationController', '+spec/selector').map((spec) => ({
    ...spec,
    version: 'v1',
  })),
  ...specs('commonLabels', 'Deployment ReplicaSet DaemonSet StatefulSet', '+spec/selector/matchLabels'),
  ...specs('commonLabels', 'Deployment StatefulSet', POD_SELECTORS),
  ...specs('commonLabels', 'Job PodDisruptionBudget', 'spec/selector/matchLabels'),
  ...specs('commonLabels', 'CronJob', `${JOB}/spec/selector/matchLabels`),
  ...specs(
    'commonLabels',
    'NetworkPolicy',
    'spec/podSelector/matchLabels spec/ingress/from/podSelector/matchLabels spec/egress/to/podSelector/matchLabels',
  ),
  ...inPods(
    'ConfigMap',
    `volumes/configMap/name volumes/projected/sources/configMap/name
    ${inContainers('env/valueFrom/configMapKeyRef/name envFrom/configMapRef/name')}`,
  ),
  ...inPods(
    'Secret',
    `volumes/secret/secretName volumes/projected/sources/secret/name imagePullSecrets/name
    ${inContainers('env/valueFrom/secretKeyRef/name envFrom/secretRef/name')}`,
  ),
  ...inPods('ServiceAccount', 'serviceAccountName'),
  ...inPods('PersistentVolumeClaim', 'volumes/persistentVolumeClaim/claimName'),
  ...inPods('PriorityClass', 'priorityClassName'),
  ...naming(
    'Deployment StatefulSet ReplicaSet ReplicationController',
    'HorizontalPodAutoscaler',
    'spec/scaleTargetRef/name',
  ),
  ...naming('ConfigMap Secret', 'Role ClusterRole', 'rules/resourceNames'),
  ...naming('Secret', 'Ingress', INGRESS_SECRETS),
  ...naming('Secret', 'ServiceAccount', 'imagePullSecrets/name'),
  ...naming('Secret', 'StorageClass', under('parameters', 'secretName adminSecretName userSecretName secretRef')),
  ...naming('Secret', 'PersistentVolume', 'spec/azureFile/secretName'),
  ...naming('Service', 'StatefulSet', 'spec/serviceName'),
  ...naming(
    'Service',
    'Ingress',
    `${under('spec/rules/http/paths/backend', 'serviceName service/name')} spec/backend/serviceName spec/defaultBackend/service/name`,
  ),
  ...naming('Service', 'APIService', 'spec/service/name'),
  ...naming('Service', WEBHOOKS, 'webhooks/clientConfig/service'),
  ...naming('Role ClusterRole', BINDINGS, 'roleRef/name'),
  ...naming('ServiceAccount', BINDINGS, 'subjects'),
  ...naming('PersistentVolume', 'PersistentVolumeClaim', 'spec/volumeName'),
  ...naming('PersistentVolume', 'ClusterRole', 'rules/resourceNames'),
  ...naming('StorageClass', 'PersistentVolume PersistentVolumeClaim', 'spec/storageClassName'),
  ...naming('StorageClass', 'StatefulSet', 'spec/volumeClaimTemplates/spec/storageClassName'),
  ...naming('IngressClass', 'Ingress', 'spec/ingressClassName'),
  ...naming('ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding', 'spec/policyName'),
];

/** The built-in and the configured fields of one transformer. */
export function fieldsFor(use: string, configured: readonly FieldSpec[]): FieldSpec[] {
  return [...BUILT_IN_FIELDS, ...configured].filter((field) => field.use === use);
}
