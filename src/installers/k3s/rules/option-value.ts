import { parseAddress } from '../../../core/addresses.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { isKnown } from '../../../core/fact.js';
import type { Severity } from '../../../core/finding.js';
import { replace } from '../../../core/fix.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { fromPlain, isEmpty, type Entry } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { validate } from '../../../formats/schema/index.js';
import { hostFault } from '../../../kubernetes/components/index.js';
import { subjectsOf } from '../models.js';
import { isSet, itemsOf, knownParts, settingOf, textsOf, type NodeConfig } from '../node.js';
import { optionsOf, type Product } from '../product.js';
import { faultIn, releasesWith } from '../releases.js';
import { configExample } from './examples.js';

/** The flannel backends that older releases have, with the first release that lacks each. */
const RETIRED_BACKENDS = new Map([
  ['wireguard', '1.26'],
  ['ipsec', '1.27'],
]);

/** An agent of RKE2 skips the options of servers, and flannel-conf takes the place of any backend. */
function isRead(node: NodeConfig, name: string): boolean {
  if (name === 'flannel-backend' && isSet(node, 'flannel-conf')) return false;
  return node.role !== 'agent' || node.product.strictAgents || !optionsOf(node.product.validator).get(name)?.serverOnly;
}

function* backendFaults(node: NodeConfig): Generator<Diagnostic> {
  const backend = settingOf(node, 'flannel-backend');
  if (!backend.known || node.product.plugin[0] !== backend.name || !isRead(node, backend.name)) return;
  const since = RETIRED_BACKENDS.get(backend.value.replace(/=.*/, ''));
  if (since === undefined) return;
  const message = `flannel-backend ${quote(backend.value)} was removed in K3s ${since}`;
  const help = 'K3s exits with "Cannot configure unknown flannel backend". Use wireguard-native.';
  yield* faultIn(node.release, { at: backend, message, help, identity: 'retired backend' }, [{ since }]);
}

function* shapeFaults(node: NodeConfig): Generator<Diagnostic> {
  const { product, options, at, release } = node;
  const entries = new Map<string, Entry>();
  for (const { name, at: key, value } of options) {
    const mapping = itemsOf(value).find((item) => item.kind === 'map' && !isEmpty(item));
    if (!optionsOf(product.validator).has(name) || isEmpty(value) || !isRead(node, name)) continue;
    if (!mapping) entries.set(name, { key: { ...key, kind: 'string', value: name, style: 'plain' }, value });
    else
      yield {
        at: mapping === value ? key : mapping,
        severity: 'warning',
        message: `${name} holds a mapping, where it takes text or a list of texts`,
        help: `${product.title} passes it on flattened, as "map[...]" or "[{...}]", which is ignored or refused. Write each item as "- name=value", in quotes if it has ": " in it.`,
      };
  }
  const root = fromPlain({}, at);
  for (const violation of root.kind === 'map' ? validate({ ...root, entries }, product.validator) : []) {
    const help = `${product.title} exits at start with "invalid value" for the flag. ${violation.help ?? 'Correct the value.'}`;
    yield* faultIn(release, { ...violation, help }, releasesWith(violation.path[0] ?? ''));
  }
}

function* addressFaults(node: NodeConfig): Generator<Diagnostic> {
  for (const address of ['node-ip', 'node-external-ip'].flatMap((name) => knownParts(node, name))) {
    if (parseAddress(address.value) || address.value === '' || address.value.startsWith('$')) continue;
    yield {
      at: address,
      // A word may be a mark that a script replaces.
      severity: !/^[\d.]+(\/\d+|:\d+)?$|[a-z]\.[a-z]/.test(address.value) ? 'warning' : 'error',
      message: `${address.name} ${quote(address.value)} is not an IP address`,
      help: `${node.product.title} exits with "invalid ${address.name}". Write the address alone, with no name, port or prefix length.`,
    };
  }
  for (const name of knownParts(node, 'tls-san')) {
    const fault = hostFault(name.value);
    if (fault === undefined || name.value.includes('@')) continue;
    yield {
      at: name,
      severity: 'warning',
      message: `${quote(name.value)} in tls-san is no name that a client would ask for: ${fault}`,
      help: 'Clients would fail with "x509: certificate is valid for ..., not ...". Write a host name or an IP address alone.',
    };
  }
}

/** Options whose text is often written in a form that the product cannot use: the sign of it, and what to say. */
const FORMS: readonly (readonly [option: RegExp, sign: RegExp, fault: string, symptom: string, severity: Severity])[] =
  [
    [
      /^((cluster|service)-cidr|cluster-dns|node(-external)?-ip|cni)$/,
      /\w, +\w/,
      'has a blank after a comma',
      'The space stays part of the next value, which is refused at start. Remove it.',
      'error',
    ],
    [
      /^(kube.*|etcd)-arg$/,
      /^-*[a-z][\w-]*[ :][^=]*$/,
      'has no "=" between a flag and its value',
      'The whole text is read as the name, and the component exits with "unknown flag". Write name=value.',
      'error',
    ],
    [
      /^system-default-registry$/,
      /:\/\//,
      'has a scheme',
      'No valid image name can be built from it, so the system images cannot be pulled. Leave the scheme out.',
      'error',
    ],
    [
      /^etcd-s3-endpoint$/,
      /:\/\//,
      'has a scheme',
      'Snapshots are not uploaded: "Endpoint url cannot have fully qualified paths". Write the host and port alone, with etcd-s3-insecure for plain HTTP.',
      'warning',
    ],
    [
      /^service-node-port-range$/,
      /\d *[:,] *\d/,
      'has no hyphen between its ports',
      'The server exits with "invalid port range". Write it as 30000-32767.',
      'error',
    ],
    [
      /^etcd-snapshot-schedule-cron$/,
      /^(?!@|(CRON_)?TZ=|(\S+ +){4}\S+ *$)/,
      'does not have the five fields of a cron line',
      'No snapshot is ever scheduled. Write it as "0 */12 * * *".',
      'warning',
    ],
  ];

function* formFaults(node: NodeConfig): Generator<Diagnostic> {
  for (const name of [...node.values.keys()].filter((each) => isRead(node, each))) {
    for (const [, sign, fault, help, severity] of FORMS.filter(([option]) => option.test(name))) {
      for (const text of textsOf(node, name).filter(isKnown))
        if (sign.test(text.value) && !text.value.includes('$'))
          yield { at: text, severity, message: `${name} ${fault}`, help };
    }
  }
}

function* modeFaults({ values }: NodeConfig): Generator<Diagnostic> {
  const mode = values.get('write-kubeconfig-mode')?.at(-1);
  if (mode?.kind !== 'number' || !/^0o?[0-7]{3}$/.test(textOf(mode))) return;
  yield {
    at: mode,
    severity: 'warning',
    message: `write-kubeconfig-mode ${textOf(mode)} has no quotes, so it arrives as ${mode.value}`,
    help: 'YAML reads it as an octal number, and its decimal digits are then used as the mode. Put it in quotes.',
    fix: replace(mode, `"0${mode.value.toString(8)}"`, 'safe'),
  };
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/option-value`,
    on: subjectsOf(product).nodes,
    severity: 'error',
    summary: `Each ${product.title} option has a value of the form that it takes.`,
    example: configExample(product, 'kubelet-arg:\n  max-pods: 200', 'kubelet-arg:\n  - max-pods=200'),
    check(node, report) {
      for (const fault of [shapeFaults, backendFaults, addressFaults, formFaults, modeFaults].flatMap((find) => [
        ...find(node),
      ]))
        report(fault);
    },
  });
