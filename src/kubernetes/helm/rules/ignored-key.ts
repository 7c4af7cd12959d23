import { memoizeByText } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { valueAt, type Entry } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { chartAt, valuesWith } from '../examples.js';
import { allValues } from '../values-files.js';
import { sectionsOf, type Section } from '../settings.js';

/** The fields that charts take over from Kubernetes, by the section that holds them. */
const FIELDS = new Map([
  ['tls', ['secretName']],
  ['ingress', ['ingressClassName', 'className', 'pathType', 'secretName']],
  ['paths', ['pathType']],
  ['persistence', ['existingClaim', 'storageClass', 'storageClassName', 'accessMode', 'accessModes', 'mountPath']],
  ['image', ['pullPolicy']],
]);
const HOLDS_PREFIXED_KEYS = /(?:annotations|labels|nodeSelector)$/i;
const PREFIXED_KEY = /^[a-z\d-]+(?:\.[a-z\d-]+)+\/[\w.-]+$/;
const DOTTED_PATH = /^\w+(?:\.\w+)+$/;

/** Keys that most charts share, and that are long enough for one edit to be a typo. */
const COMMON_KEYS =
  `accessMode accessModes additionalArguments affinity allowPrivilegeEscalation annotations automountServiceAccountToken
  capabilities className configMapKeyRef configMapRef containerPort containers controller dashboards enabled existingClaim
  existingSecret externalTrafficPolicy extraArgs extraVolumeMounts extraVolumes fullnameOverride hostNetwork hostnames
  imagePullSecrets ingress ingressClassName initContainers initialDelaySeconds installCRDs livenessProbe loadBalancerIP
  matchExpressions matchLabels metrics mountPath nameOverride namespace nodeSelector password pathType persistence podAnnotations
  podSecurityContext postgresql privileged prometheus pullPolicy readinessProbe readOnlyRootFilesystem replicaCount replicas
  repository requests resources runAsGroup runAsNonRoot runAsUser secretKeyRef secretName secretRef securityContext service
  serviceAccount serviceMonitor storageClass storageClassName targetPort tolerations username valueFrom volumeMounts`.split(
    /\s+/,
  );
const OTHER_WORDS = new Set(['controlled', 'contained', 'enabler', 'namespaced']);
/** Sections that charts switch on with "enabled". */
const SWITCHED = /^(?:ingress|persistence|serviceMonitor|podMonitor|prometheusRule|autoscaling)$/;
const RESOURCE_KEYS = ['limits', 'requests'];

interface Fault {
  readonly fault: string;
  readonly remedy: string;
}

function hyphenated(name: string, { path, map }: Section): Fault | undefined {
  if (!name.includes('-')) return undefined;
  const camelCase = name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  if (!FIELDS.get(path.at(-1) ?? '')?.includes(camelCase) || map.entries.has(camelCase)) return undefined;
  return { fault: `is spelled ${quote(camelCase)} in charts`, remedy: 'Rename it.' };
}

/** Charts differ in case and in endings, so neither is a typo. */
const commonKeyFor = memoizeByText((name) => {
  const meant = /^[a-z][A-Za-z]+$/.test(name) ? didYouMean(name, COMMON_KEYS, 1) : undefined;
  const stemOf = (key: string): string => key.toLowerCase().replace(/[sd]+$/, '');
  return stemOf(name) === stemOf(meant ?? '') || OTHER_WORDS.has(name) ? undefined : meant;
});

/** A chart that spells it so does so throughout. */
const isOnlyEnable = (text: string): boolean => text.split(' enable:').length === 2 && text.includes('enabled:');

function misspelt(name: string, { path, map }: Section): Fault | undefined {
  const section = path.at(-1) ?? '';
  const isSwitch = name === 'enable' && SWITCHED.test(section) && isOnlyEnable(map.file.text);
  const inResources = section === 'resources' ? didYouMean(name, RESOURCE_KEYS, 1) : undefined;
  const meant = isSwitch ? 'enabled' : (inResources ?? commonKeyFor(name));
  if (meant === undefined || map.entries.has(meant)) return undefined;
  return { fault: `looks like a typo of ${quote(meant)}`, remedy: 'Rename it.' };
}

function unindented(name: string, { map }: Section): Fault | undefined {
  if (!PREFIXED_KEY.test(name)) return undefined;
  const names = [...map.entries.keys()];
  const above = names.slice(0, names.indexOf(name)).findLast((other) => !PREFIXED_KEY.test(other)) ?? '';
  const kind = map.entries.get(above)?.value.kind;
  if (!HOLDS_PREFIXED_KEYS.test(above) || (kind !== 'null' && kind !== 'map')) return undefined;
  return { fault: `is beside ${quote(above)}, not under it`, remedy: 'Indent it.' };
}

function doubled(name: string, { path, map }: Section, { value }: Entry): Fault | undefined {
  const holdsAmounts = RESOURCE_KEYS.some((key) => valueAt(value, key));
  if (name !== 'resources' || path.at(-1) !== name || map.entries.size > 1 || !holdsAmounts) return undefined;
  return { fault: 'is written inside itself', remedy: 'Remove one level.' };
}

/** Deeper down, and for text, dotted keys are often a program's own settings or the names of files. */
function dotted(name: string, { parent }: Section, { value }: Entry): Fault | undefined {
  if (parent || !DOTTED_PATH.test(name) || (value.kind !== 'boolean' && value.kind !== 'number')) return undefined;
  return { fault: 'is one key, not a path', remedy: 'Only "--set" splits a name at its dots. Nest the keys.' };
}

export default defineRule({
  id: 'helm/ignored-key',
  on: allValues,
  severity: 'warning',
  summary: "Well-known keys in a chart's values are spelled and nested as charts read them.",
  example: {
    given: chartAt('shop', '1.0.0'),
    wrong: valuesWith('service:', '  annotations:', '  example.com/hostname: shop'),
    right: valuesWith('service:', '  annotations:', '    example.com/hostname: shop'),
  },
  check({ values, hasTable }, report) {
    for (const section of sectionsOf(values))
      for (const [name, entry] of section.map.entries) {
        const found =
          hyphenated(name, section) ??
          (hasTable ? undefined : misspelt(name, section)) ??
          unindented(name, section) ??
          dotted(name, section, entry) ??
          doubled(name, section, entry);
        if (!found) continue;
        report({
          at: entry.key,
          message: `${quote(name)} ${found.fault}`,
          help: `Helm passes over a key that the chart does not read, so the setting is lost. ${found.remedy}`,
          identity: [...section.path, name].join('.'),
        });
      }
  },
});
