import type { Diagnostic } from '../../../core/diagnostic.js';
import type { Severity } from '../../../core/finding.js';
import { replaceWithin } from '../../../core/fix.js';
import { isEmpty, isScalar, repeatedKeysIn, toPlain, type RepeatedKey } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { rkeConfigs } from '../files.js';
import type { Violation } from '../../../formats/schema/index.js';
import { schemaRules, type Explanation } from '../../../formats/schema/rules.js';
import { clusterWith, serviceWith } from '../example.js';

const IGNORED = 'RKE silently drops unknown keys.';
const NEEDED = ['address', 'user', 'role', 'bucket_name', 'endpoint'];

/** Names that other tools use, and that are too far from RKE's for a spelling match. */
const OTHER_NAMES = new Map([
  ['services.kube-apiserver', 'kube-api'],
  ['services.kube-controller-manager', 'kube-controller'],
  ['services.kube-scheduler', 'scheduler'],
  ['auth', 'authentication'],
  ['nodes.hostname', 'hostname_override'],
  ['nodes.ssh_user', 'user'],
  ['nodes.ssh_port', 'port'],
]);

/** By path without list positions: what follows, and whether RKE goes on anyway. */
const SYMPTOMS = new Map<string, readonly [symptom: string, severity?: Severity]>([
  ['nodes.role', ['RKE stops with "Failed to recognize host role".']],
  [
    'nodes.taints.effect',
    ['Kubernetes refuses the taint, and with it the labels that RKE sets on the node.', 'warning'],
  ],
  [
    'network.plugin',
    [
      'RKE stops with "Network plugin is not supported". For any other plugin, write "none" and install it as an add-on.',
    ],
  ],
  ['ingress.provider', ['RKE stops with "Ingress controller is incorrect". For any other controller, write "none".']],
  ['dns.provider', ['RKE only logs "No valid DNS provider configured", and the cluster has no DNS.', 'warning']],
  ['monitoring.provider', ['RKE installs the metrics server for any value but "none".', 'notice']],
  ['authorization.mode', ['RKE sets up RBAC only for exactly "rbac".', 'warning']],
  ['services.kube-api.service_node_port_range', ['The API server does not start with it.']],
]);

const nameOf = ({ path }: Violation): string => path.filter((step) => !/^\d+$/.test(step)).join('.');

function explainKey(violation: Violation): Explanation | undefined {
  const { path, value, at, suggestion, belongsUnder, message, fix } = violation;
  if (fix && path[0] !== 'bastion_host' && path[0] !== 'private_registries' && NEEDED.includes(suggestion ?? ''))
    return { symptom: `${IGNORED} It then stops, because it needs this one.`, severity: 'error' };
  const key = path.at(-1) ?? '';
  const other = OTHER_NAMES.get(nameOf(violation));
  if (other !== undefined)
    return {
      symptom: IGNORED,
      message: `${message}; did you mean ${quote(other)}?`,
      help: `Rename it to ${quote(other)}.`,
      fix: replaceWithin(at, key, other, 'unsafe'),
    };
  const isFlag = path.length === 3 && path[0] === 'services' && isScalar(value) && !suggestion && !belongsUnder;
  const flag = quote(key.replace(/^-+/, '').replaceAll('_', '-'));
  const help = `If it is a flag of ${path[1] ?? ''}, put it under extra_args as ${flag}.`;
  return { symptom: IGNORED, ...(isFlag && { help }) };
}

function adviceFor({ path, value }: Violation): string | undefined {
  const [parent, key] = [path.at(-2), path.at(-1)];
  if (parent === 'extra_args' && value.kind === 'list')
    return 'Join the items with commas or, to repeat the flag, put it under extra_args_array.';
  if (key === 'extra_args') return 'Write each flag as "name: value", with no dash before it.';
  if (parent === 'extra_env') return 'Write each variable as "- NAME=value".';
  if (key === 'labels') return 'Write each label as "key: value", with no dash before it.';
  if (parent === 'taints') return 'Give each taint a key, a value and an effect.';
  if (key === 'addons') return 'Write "addons: |-", so that the manifests beneath it are text.';
  return key === 'nodes' ? 'Start each node with "- ".' : undefined;
}

function explainRepeat({ name, earlier, last }: RepeatedKey, losesNode: boolean): Partial<Diagnostic> {
  // The earlier node is lost with its roles, which the cluster then seems to lack.
  const explains = losesNode ? 'file' : undefined;
  const message = `${quote(name)} is written twice`;
  if (JSON.stringify(toPlain(earlier.value)) === JSON.stringify(toPlain(last.value)))
    return { severity: 'notice', message: `${message}, with the same value`, help: 'Remove one.' };
  if (isEmpty(earlier.value))
    return { severity: 'notice', message: `${message}, the first time empty`, help: 'Remove the first.' };
  if (earlier.value.kind === 'map' && last.value.kind === 'map')
    return { help: 'RKE merges most of the two blocks, while other tools keep only the last. Merge them.' };
  const advice = name === 'address' ? 'If a new node starts here, put "- " before it.' : 'Keep one.';
  return {
    message: `${message}, and the earlier value is lost`,
    help: `RKE silently uses the last one. ${advice}`,
    explains,
  };
}

export default schemaRules({
  area: 'rke',
  tool: 'RKE',
  on: rkeConfigs,
  violationsOf: ({ violations }) => violations,
  rules: {
    'unknown-key': {
      example: {
        wrong: serviceWith('kubelet', 'extra-args:', '  max-pods: 200'),
        right: serviceWith('kubelet', 'extra_args:', '  max-pods: 200'),
      },
      explain: explainKey,
    },
    'wrong-type': {
      example: { wrong: clusterWith('addon_job_timeout: 90s'), right: clusterWith('addon_job_timeout: 90') },
      explain: (violation) => ({
        symptom: 'RKE stops with "Failed to parse cluster file" and "cannot unmarshal".',
        help: violation.help ?? adviceFor(violation),
      }),
    },
    'invalid-value': {
      example: { wrong: clusterWith('network:\n  plugin: Calico'), right: clusterWith('network:\n  plugin: calico') },
      kinds: ['enum', 'pattern'],
      explain(violation, { release }) {
        const [symptom, severity] = SYMPTOMS.get(nameOf(violation)) ?? [
          'RKE refuses the file before it touches a node.',
        ];
        return { symptom, severity, release };
      },
    },
  },
  duplicateKey: {
    example: { wrong: clusterWith('', 'port: 22', 'port: 2222'), right: clusterWith('', 'port: 2222') },
    repeatsOf({ documents: [first] }) {
      const repeats = first ? repeatedKeysIn(first) : [];
      // A node whose dash is missing repeats every key, which is one fault.
      const repeating = (key: string): Set<unknown> =>
        new Set(repeats.filter(({ name }) => name === key).map(({ map }) => map));
      const [runTogether, withRoles] = [repeating('address'), repeating('role')];
      return repeats
        .filter(({ name, map }) => name === 'address' || !runTogether.has(map))
        .map((repeat) => ({
          ...repeat,
          ...explainRepeat(repeat, repeat.name === 'address' && withRoles.has(repeat.map)),
        }));
    },
  },
});
