import { groupBy } from '../../../core/collections.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { isEmpty, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import type { Manifest } from '../../manifest.js';
import { titleOf } from '../../objects.js';
import { BOOTSTRAPPED, kustomizationWith } from '../examples.js';
import { fluxDeliveries } from '../subjects.js';

const NAMESPACED = new Set(
  `ConfigMap Secret Service ServiceAccount PersistentVolumeClaim Pod Deployment StatefulSet DaemonSet Job CronJob Ingress Role
  RoleBinding HorizontalPodAutoscaler PodDisruptionBudget HelmRelease HelmRepository GitRepository OCIRepository Kustomization
  Certificate Issuer ExternalSecret SecretStore SealedSecret HTTPRoute IngressRoute Middleware ServiceMonitor PodMonitor
  PrometheusRule IPAddressPool L2Advertisement`.split(/\s+/),
);
const MOST_RELATED = 10;

function lacksNamespace({ apiVersion, kind, root, name }: Manifest): boolean {
  // Kustomize's own settings are never applied.
  const isLocal =
    apiVersion.includes('config.k8s.io') ||
    valueAt(root, 'metadata', 'annotations', 'config.kubernetes.io/local-config');
  return NAMESPACED.has(kind) && name !== undefined && !isLocal && isEmpty(valueAt(root, 'metadata', 'namespace'));
}

const account = (more: string): ExampleFiles => ({
  'apps/shop/account.yaml': `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: shop\n${more}`,
});

export default defineRule({
  id: 'flux/missing-namespace',
  on: fluxDeliveries,
  severity: 'warning',
  summary: 'Each object that Flux applies has a namespace, if its kind needs one.',
  example: {
    given: { ...BOOTSTRAPPED, 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop') },
    wrong: account(''),
    right: account('  namespace: shop\n'),
  },
  check({ owner, objects, gaps, isAssumed, target }, report) {
    // A part that we cannot build, or a parent that we cannot see, may set it.
    const isUnseen =
      isAssumed || !target.isRooted || gaps.some(({ kind }) => kind === 'broken' || kind === 'unsupported');
    if (isUnseen || valueAt(owner.root, 'spec', 'targetNamespace')) return;
    for (const [first, ...others] of groupBy(objects.filter(lacksNamespace), ({ at }) => at.file.path).values())
      report({
        at: first,
        message: `${titleOf(first)} has no namespace, and Kustomization ${quote(owner.name ?? '')} gives it none`,
        help: 'Unlike kubectl, Flux has no default, and stops with "namespace not specified". Set "namespace" in the object or its kustomization, or "targetNamespace".',
        related: [
          { at: owner, message: 'The Kustomization that applies it' },
          ...others
            .slice(0, MOST_RELATED)
            .map((other) => ({ at: other, message: `${titleOf(other)} has none either` })),
        ],
        identity: `${first.kind} ${first.name ?? ''}`,
      });
  },
});
