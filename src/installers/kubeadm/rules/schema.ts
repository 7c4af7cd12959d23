import { isUnfilled } from '../../../core/classify.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { isSecretName } from '../../../core/secrets.js';
import { entryAt, repeatedKeysIn, stringAt, type RepeatedKey } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { COMPONENT_APIS, isReadable, kindsWith, type KubeadmConfig, type KubeadmDocument } from '../config.js';
import { kubeadmConfigs } from '../files.js';
import { argumentsInOtherForm } from '../argument-lists.js';
import { VALUES } from '../release.js';
import type { Violation } from '../../../formats/schema/index.js';
import { schemaRules, type Explanation } from '../../../formats/schema/rules.js';
import { clusterWith } from '../example.js';

const TAKES_LAST = '"kubeadm init" only warns that the key is "already set in map", and uses the last one.';
/** kubeadm passes these on unread, and the component fails later. */
const PASSED_ON = ['effect', 'pathType', 'cgroupDriver', 'mode'];
const IGNORED =
  '"kubeadm init" only warns of an "unknown field" and continues without it; "kubeadm config validate" fails.';

const NEW_IN_V1BETA4 = [
  ...'timeouts dryRun nodeRegistration.imagePullSerial proxy dns.disabled encryptionAlgorithm'.split(' '),
  ...'certificateValidityPeriod caCertificateValidityPeriod'.split(' '),
  ...['apiServer', 'controllerManager', 'scheduler', 'etcd.local'].map((component) => `${component}.extraEnvs`),
];
const MOVED_IN_V1BETA4 = new Map([
  ['apiServer.timeoutForControlPlane', 'timeouts.controlPlaneComponentHealthCheck of the InitConfiguration'],
  ['discovery.timeout', 'timeouts.discovery'],
]);
const ONLY_IN_V1BETA2 = ['useHyperKubeImage', 'dns.type'];

function ofOtherVersion({ version, root, violations }: KubeadmDocument): Diagnostic[] {
  const names = version === 'v1beta4' ? [...MOVED_IN_V1BETA4.keys()] : NEW_IN_V1BETA4;
  return names.flatMap((name) => {
    const path = name.split('.');
    const key = entryAt(root, ...path)?.key;
    const isTopUnknown = violations.some((each) => each.kind === 'unknown-key' && String(each.path) === path[0]);
    if (!key || isTopUnknown) return [];
    const successor = MOVED_IN_V1BETA4.get(name);
    const advice =
      successor === undefined
        ? 'It was added in v1beta4; "kubeadm config migrate" converts the file.'
        : `It is now ${successor}.`;
    return { at: key, message: `${quote(name)} does not exist in ${version ?? ''}`, help: `${IGNORED} ${advice}` };
  });
}

/** The second "kind" of two documents without "---" between them, which have one fault. */
const secondHeader = ({ root }: KubeadmDocument): RepeatedKey | undefined =>
  repeatedKeysIn(root).find(({ name, map }) => name === 'kind' && map === root);

const hasOwnKeys = (document: KubeadmDocument): boolean => isReadable(document) && !secondHeader(document);

type DocumentViolation = Violation & { readonly document: KubeadmDocument };

function violationsIn(document: KubeadmDocument): DocumentViolation[] {
  const excused = argumentsInOtherForm(document).map(({ path }) => path);
  const isExcused = (path: readonly string[]): boolean =>
    excused.some((prefix) => prefix.every((step, index) => path[index] === step));
  const judgesKeys = document.violations.length > 0 && hasOwnKeys(document);
  return document.violations
    .filter(({ kind, path }) => (kind === 'unknown-key' ? judgesKeys : kind !== 'other' && !isExcused(path)))
    .map((violation) => ({ ...violation, document }));
}

function explainKey({
  document: { kind, version },
  path,
  suggestion,
  belongsUnder,
}: DocumentViolation): Explanation | undefined {
  if (version === 'v1beta2' && ONLY_IN_V1BETA2.includes(path.join('.'))) return undefined;
  const [top = ''] = path.length === 1 && suggestion === undefined ? path : [];
  const elsewhere = kindsWith(top).length > 0 ? top : (belongsUnder?.[0]?.split(/[.[]/)[0] ?? '');
  const kinds = kindsWith(elsewhere);
  if (kinds.length === 0 || kinds.includes(kind))
    // These gain keys with every release.
    return COMPONENT_APIS.has(kind) && !suggestion && !belongsUnder ? undefined : { symptom: IGNORED };
  const home = elsewhere === top ? '' : `under ${quote(belongsUnder?.[0] ?? '')} `;
  return {
    symptom: IGNORED,
    message: `${quote(path.at(-1) ?? '')} is not a key of ${kind}; it belongs ${home}in ${listOf(kinds, 'or')}`,
    help: 'Move it to that document; "---" separates the documents of a file.',
  };
}

function explainValue({ kind, path, value }: Violation, { pin }: KubeadmConfig): Explanation {
  const isPassedOn = PASSED_ON.includes(path.at(-1) ?? '');
  const isBlanked = isSecretName(path.at(-1) ?? '') && isUnfilled(stringAt(value)?.value ?? '', 'secret');
  return {
    symptom: isPassedOn ? 'kubeadm accepts it, but the component then fails to start.' : 'kubeadm refuses the file.',
    severity: isPassedOn || isBlanked ? 'warning' : 'error',
    release: kind === 'enum' || kind === 'range' ? { coverage: VALUES, pin } : undefined,
  };
}

export default schemaRules({
  area: 'kubeadm',
  tool: 'kubeadm',
  on: kubeadmConfigs,
  violationsOf: ({ documents }) => documents.flatMap(violationsIn),
  rules: {
    'unknown-key': {
      summary: 'Every key is one that kubeadm reads, in that kind of document and that API version.',
      example: {
        wrong: clusterWith('podSubnet: 10.244.0.0/16'),
        right: clusterWith('networking:\n  podSubnet: 10.244.0.0/16'),
      },
      explain: explainKey,
      also: ({ documents }, report) =>
        documents
          .filter((each) => each.version && hasOwnKeys(each))
          .flatMap(ofOtherVersion)
          .forEach(report),
    },
    'wrong-type': {
      example: {
        wrong: clusterWith('apiServer:\n  extraArgs:\n    - name: audit-log-maxage\n      value: 30'),
        right: clusterWith('apiServer:\n  extraArgs:\n    - name: audit-log-maxage\n      value: "30"'),
      },
      explain: 'kubeadm refuses the file ("cannot unmarshal").',
    },
    'invalid-value': {
      example: {
        wrong: clusterWith('certificateValidityPeriod: 365d'),
        right: clusterWith('certificateValidityPeriod: 8760h'),
      },
      explain: explainValue,
    },
  },
  duplicateKey: {
    example: {
      wrong: clusterWith('networking:\n  podSubnet: 10.244.0.0/16\nnetworking:\n  dnsDomain: shop.internal'),
      right: clusterWith('networking:\n  podSubnet: 10.244.0.0/16\n  dnsDomain: shop.internal'),
    },
    repeatsOf: ({ documents }) =>
      documents.flatMap((document) => {
        const header = secondHeader(document);
        const help = `${TAKES_LAST} ${header ? 'Put a line with "---" between them.' : 'Merge the two, or remove one.'}`;
        return header
          ? { ...header, help, message: 'Two documents run together here' }
          : repeatedKeysIn(document.root).map((repeat) => ({ ...repeat, help }));
      }),
  },
});
