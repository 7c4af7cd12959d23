import { hasIpv4 } from '../../derived.js';
import type { Definition } from '../../../../ansible/index.js';
import { isTemplated } from '../../../../ansible/templating/index.js';
import { isUnfilled } from '../../../../core/classify.js';
import validateVariables from '../../../../formats/schema/compiled/kubespray-variables.js';
import { validate, withSymptom, type Violation } from '../../../../formats/schema/index.js';
import { fromPlain, isEmpty, type MapValue, type Value } from '../../../../core/value.js';
import type { KubesprayCluster } from '../../model.js';
import { withVariables } from '../example.js';
import { defineAssertion, type Failure } from './failure.js';
import { usageOf, type Usage } from './usage.js';
import { writtenSettings, type Written } from './written.js';

/** Other rules say more about these. */
const JUDGED_ELSEWHERE = /^(?:\w+_version|cloud_provider|cilium_kube_proxy_replacement|cluster_id)$/;
/** Ansible takes these for booleans, or kubespray/string-boolean says that it does not. */
const BOOLEAN_LIKE = /^(?:true|false|yes|no|on|off|0|1)$/i;
/** Kubespray adds these to lists of its own, so that no value at all is not an empty list. */
const CONCATENATED = /^(?:upstream_dns_servers|nameservers|searchdomains)$/;
/** Values that releases older than the tables took. */
const FORMER = /^(?:contiv|ovn4nfv|kubedns|dnsmasq_kubedns|vault|rkt|userspace)$/;

function violationsOf({ name, at }: Definition, value: Value): Violation[] {
  const key = { ...at, kind: 'string', value: name, style: 'plain' } as const;
  const root: MapValue = { ...at, kind: 'map', entries: new Map([[name, { key, value }]]) };
  return validate(root, validateVariables, { scalarsAreText: true });
}

/** The schema asks for real booleans, which is more than most tasks do. */
function withBooleans(value: Value): Value {
  if (value.kind !== 'map') {
    const isBoolean = (value.kind === 'string' || value.kind === 'number') && BOOLEAN_LIKE.test(String(value.value));
    return isBoolean ? fromPlain(true, value) : value;
  }
  const entries = [...value.entries].map(
    ([name, entry]) => [name, { ...entry, value: withBooleans(entry.value) }] as const,
  );
  return { ...value, entries: new Map(entries) };
}

function faultsOf({ definition, fact }: Written, { outcome }: Usage): Violation[] {
  const found = violationsOf(definition, fact.value);
  const remaining = found.length > 0 ? violationsOf(definition, withBooleans(fact.value)) : [];
  return found.filter(({ kind, value, path }) => {
    if (!remaining.some((other) => String(other.path) === String(path))) return false;
    if (value.kind === 'string' && isUnfilled(value.value)) return false;
    // The type of a template's result depends on the version of Ansible.
    if (kind === 'type' && path.length === 1 && isTemplated(definition.value)) return false;
    if (!isEmpty(value) || kind === 'missing-key') return true;
    // An empty value mostly means "not set", and a loop over an empty text, list or mapping does nothing.
    const isAsserted = outcome === 'asserted' || outcome === 'skippable';
    return isAsserted || (value.kind === 'null' && (outcome === 'fails' || CONCATENATED.test(definition.name)));
  });
}

/** The schema lets a number be quoted, but Kubespray subtracts from this one unless Calico hands out the addresses. */
function* quotedPrefix(cluster: KubesprayCluster): Generator<Failure> {
  const { first } = cluster;
  const name = 'kube_network_node_prefix';
  const [definition, prefix] = [first.definition(name), first.number(name)];
  const isQuoted = definition?.value.kind === 'string' && !isTemplated(definition.value);
  if (isQuoted && prefix.known && hasIpv4(first, cluster) && first.isNot('kube_network_plugin', 'calico'))
    yield {
      causes: [prefix],
      message: `${name} must be a whole number, but is text`,
      help: 'Kubespray stops with "unsupported operand type(s) for -" when it counts the pod addresses. Remove the quotes.',
    };
}

/** One change dropped kubelet_node_custom_flags and the text form of this variable, which the schema still allows. */
function* flagsAsText(cluster: KubesprayCluster): Generator<Failure> {
  for (const { fact, definition } of writtenSettings(cluster)) {
    const { name, value } = definition;
    if (name === 'kubelet_custom_flags' && value.kind === 'string' && !isEmpty(value) && !isTemplated(value))
      yield {
        causes: [fact],
        fails: (build) => !build.reads('kubelet_node_custom_flags'),
        message: `${name} must be a list, but is text`,
        help: 'From 2.27 Kubespray puts a space between the letters of a string, and the kubelet does not start. Make each flag an item of a list.',
      };
  }
}

export default defineAssertion({
  id: 'kubespray/invalid-value',
  summary: 'A variable that Kubespray reads has a type and a value that it accepts.',
  example: withVariables('container_manager: cri-o', 'container_manager: crio'),
  *failures(cluster) {
    yield* quotedPrefix(cluster);
    yield* flagsAsText(cluster);
    for (const each of writtenSettings(cluster)) {
      const { name } = each.definition;
      const usage = usageOf(name);
      if (JUDGED_ELSEWHERE.test(name) || !usage.when(cluster)) continue;
      for (const violation of faultsOf(each, usage)) {
        const { value, kind } = violation;
        yield {
          ...withSymptom(violation, usage.symptom),
          ...(kind === 'pattern' && usage.form && { message: `An item of ${name} is not ${usage.form}` }),
          causes: [each.fact],
          fails: (build) => build.reads(name),
          isSkippable: usage.outcome === 'skippable',
          isDoubtful: usage.outcome === 'doubtful',
          wasAccepted: value.kind === 'string' && FORMER.test(value.value),
        };
      }
    }
  },
});
