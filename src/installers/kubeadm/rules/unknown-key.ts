import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { entryAt, repeatedKeysIn } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { withSymptom, type Violation } from '../../../formats/schema/index.js';
import { COMPONENT_APIS, isReadable, kindsWith, type KubeadmDocument } from '../config.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

const IGNORED =
  '"kubeadm init" only warns of an "unknown field" and goes on without it; "kubeadm config validate" fails.';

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
    if (
      !key ||
      violations.some(
        (violation) => violation.kind === 'unknown-key' && violation.path[0] === path[0] && violation.path.length === 1,
      )
    )
      return [];
    const successor = MOVED_IN_V1BETA4.get(name);
    const advice =
      successor === undefined
        ? 'It came with v1beta4; "kubeadm config migrate" converts the file.'
        : `It is now ${successor}.`;
    return { at: key, message: `${quote(name)} does not exist in ${version ?? ''}`, help: `${IGNORED} ${advice}` };
  });
}

function placed(violation: Violation, kind: string): Violation | undefined {
  const [top = ''] = violation.path.length === 1 && violation.suggestion === undefined ? violation.path : [];
  const homeTop = violation.belongsUnder?.[0]?.split(/[.[]/)[0] ?? '';
  const elsewhere = kindsWith(top).length > 0 ? top : homeTop;
  const kinds = kindsWith(elsewhere);
  if (kinds.length === 0 || kinds.includes(kind))
    // These gain keys with every release.
    return COMPONENT_APIS.has(kind) && !violation.suggestion && !violation.belongsUnder ? undefined : violation;
  const key = violation.path.at(-1) ?? '';
  const home = elsewhere === top ? '' : `under ${quote(violation.belongsUnder?.[0] ?? '')} `;
  return {
    ...violation,
    message: `${quote(key)} is not a key of ${kind}; it belongs ${home}in ${listOf(kinds, 'or')}`,
    help: 'Move it to that document; "---" parts the documents of a file.',
  };
}

export default defineRule({
  id: 'kubeadm/unknown-key',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: 'Every key is one that kubeadm reads, in that kind of document and that API version.',
  example: {
    wrong: clusterWith('podSubnet: 10.244.0.0/16'),
    right: clusterWith('networking:\n  podSubnet: 10.244.0.0/16'),
  },
  check({ documents }, report) {
    for (const document of documents.filter(isReadable)) {
      const { version, kind, violations, root } = document;
      // Two documents without "---" between them have one fault.
      if (repeatedKeysIn(root).some(({ name, map }) => name === 'kind' && map === root)) continue;
      if (version !== undefined) ofOtherVersion(document).forEach((diagnostic) => report(diagnostic));
      for (const violation of violations.filter((candidate) => candidate.kind === 'unknown-key')) {
        if (version === 'v1beta2' && ONLY_IN_V1BETA2.includes(violation.path.join('.'))) continue;
        const told = violation.path[0] === 'sops' ? undefined : placed(violation, kind);
        if (told) report(withSymptom(told, IGNORED));
      }
    }
  },
});
