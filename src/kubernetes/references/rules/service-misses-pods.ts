import { memoize, memoizeByText } from '../../../core/collections.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { holdsUnknown } from '../../../core/unknowns.js';
import { entriesAt, itemsAt, stringAt, toPlain, valueAt, type Entry, type Value } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import type { Manifest } from '../../manifest.js';
import { APPLIED, deployment, service as serviceWith } from '../../object-examples.js';
import { containersOf, podTemplateOf, titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';
import { unmatched } from '../labels.js';
import { mayShareNamespace } from '../names.js';
import { valuesAt } from '../paths.js';
import { folderOfObject, liesBesideGap, scopes, type Scope } from '../scopes.js';

/** Controllers put these on pods themselves. */
const ADDED_LATER =
  /^(?:statefulset\.kubernetes\.io\/|apps\.kubernetes\.io\/|batch\.kubernetes\.io\/|job-name$)|-hash$/;

/** The workloads that may be in a namespace. */
const workloadsAmong = memoize((objects: readonly Manifest[]) => {
  const all = objects.filter((object) => podTemplateOf(object));
  const within = memoizeByText((namespace) => all.filter((workload) => mayShareNamespace({ namespace }, workload)));
  return ({ namespace }: Manifest) => (namespace === undefined ? all : within(namespace));
});

const templateOf = memoize(podTemplateOf);

const stemOf = ({ name = '' }: Manifest): string =>
  name.replace(/-(?:svc|service|headless|lb|deploy(?:ment)?|app)$/, '');

function missedBy(service: Manifest, workload: Manifest): Entry[] {
  const missed = unmatched(valueAt(service.root, 'spec', 'selector'), templateOf(workload));
  return missed.filter(({ key }) => !ADDED_LATER.test(String(key.value)));
}

/** A label that the pods lack altogether may be set at run time, as on a leader; but not if it is the only one. */
function justMisses(service: Manifest, workload: Manifest): boolean {
  const [missed, ...more] = missedBy(service, workload);
  if (!missed || more.length > 0) return false;
  const [key, labels] = [String(missed.key.value), entriesAt(podTemplateOf(workload), 'metadata', 'labels')];
  const [wanted = '', actual] = [stringAt(missed.value)?.value, stringAt(labels.get(key)?.value)?.value];
  const isNamesake = stemOf(service) === stemOf(workload);
  if (actual !== undefined) return isNamesake || didYouMean(wanted, [actual], 'object') !== undefined;
  return (
    didYouMean(key, labels.keys()) !== undefined ||
    (isNamesake && entriesAt(service.root, 'spec', 'selector').size === 1)
  );
}

/** A copied file: the folder's only Service has the port of its only workload, and the keys of its labels. */
function isOnlyPair(service: Manifest, workload: Manifest, beside: readonly Manifest[]): boolean {
  const template = podTemplateOf(workload);
  const ports = containersOf(template).flatMap((each) => valuesAt(each, 'ports * containerPort').map(toPlain));
  const targets = itemsAt(service.root, 'spec', 'ports').flatMap(
    (port) => valueAt(port, 'targetPort') ?? valueAt(port, 'port') ?? [],
  );
  return (
    service.root.file !== workload.root.file &&
    beside.every(
      (other) => other === service || other === workload || !(other.kind === 'Service' || templateOf(other)),
    ) &&
    missedBy(service, workload).every(({ key }) => stringAt(template, 'metadata', 'labels', String(key.value))) &&
    targets.some((port) => ports.includes(toPlain(port)))
  );
}

function checkSelector(service: Manifest, scope: Scope, report: Reporter): void {
  const isBeside = (other: Manifest): boolean => folderOfObject(other) === folderOfObject(service);
  if (scope.makers.some(isBeside) || liesBesideGap(service, scope)) return;
  const meant = workloadsAmong(scope.objects)(service).find(
    (workload) =>
      isBeside(workload) &&
      (justMisses(service, workload) || isOnlyPair(service, workload, scope.objects.filter(isBeside))),
  );
  const [missed] = meant ? missedBy(service, meant) : [];
  if (!meant || !missed) return;
  report({
    at: missed.value,
    message: `${titleOf(service)} selects no pods: it misses ${titleOf(meant)} by the label ${quote(String(missed.key.value))}`,
    help: "The Service has no endpoints, and connections to it are refused. Make the selector match the pod template's labels.",
    related: [{ at: valueAt(podTemplateOf(meant), 'metadata', 'labels') ?? meant, message: 'The labels of its pods' }],
    identity: 'selector',
  });
}

function checkPorts(service: Manifest, selected: readonly Manifest[], report: Reporter): void {
  const lists = selected
    .flatMap((workload) => containersOf(podTemplateOf(workload)))
    .flatMap((each) => valuesAt(each, 'ports'));
  const names = lists.flatMap((list) => valuesAt(list, '* name')).flatMap((name) => stringAt(name)?.value ?? []);
  if (lists.some(holdsUnknown) || names.some(isStandIn)) return;
  for (const at of valuesAt(service.root, 'spec ports * targetPort')) {
    if (at.kind !== 'string' || !at.value || names.includes(at.value) || isStandIn(at.value)) continue;
    const choices = names.length > 0 ? `, or ${listOf([...new Set(names)].map(quote), 'or')}` : '';
    report({
      at,
      message: `${titleOf(service)} targets the port ${quote(at.value)}, which none of its pods names`,
      help: `That port of the Service has no endpoints. Give a number without quotes${choices}.`,
      related: selected.slice(0, 1).map((workload) => ({ at: workload, message: `It selects ${titleOf(workload)}` })),
      identity: `port ${at.value}`,
    });
  }
}

/** A container need not declare its ports, but one that does mostly declares the one that it serves. */
function checkNumbers(service: Manifest, selected: readonly Manifest[], report: Reporter): void {
  const containers = selected.flatMap((workload) => itemsAt(podTemplateOf(workload), 'spec', 'containers'));
  const declared = containers.map((container) => valuesAt(container, 'ports * containerPort'));
  const targets = itemsAt(service.root, 'spec', 'ports').map(
    (port) => valueAt(port, 'targetPort') ?? valueAt(port, 'port'),
  );
  const [[at], [first]] = [targets, declared.flat()];
  if (at?.kind !== 'number' || !first || declared.some(({ length }) => length === 0)) return;
  const numbers = new Set(declared.flat().map((port) => (port.kind === 'number' ? port.value : undefined)));
  const isMet = (port: Value | undefined): boolean => port?.kind !== 'number' || numbers.has(port.value);
  // A variable or an argument may set the port that is really served.
  const isMentioned = containers.some(
    (container) => JSON.stringify(toPlain(container)).includes(String(at.value)) && at.value > 999,
  );
  if (numbers.has(undefined) || targets.some(isMet) || isMentioned) return;
  report({
    at,
    // As often as not, it is the declared port that is out of date, and that does no harm.
    severity: 'notice',
    message: `${titleOf(service)} targets port ${at.value}, but its pods declare ${listOf([...numbers].map(String))}`,
    help: 'If the pods listen where they say, connections are refused. Make "targetPort" and "containerPort" agree.',
    related: declared
      .flat()
      .map((port) => ({ at: port, message: 'A port of its pods' }))
      .slice(0, 5),
    identity: 'port numbers',
  });
}

export default defineRule({
  id: 'kubernetes/service-misses-pods',
  on: scopes,
  severity: 'warning',
  summary: "A Service's selector and ports match the workload that it is meant for.",
  example: { given: { ...APPLIED, ...deployment() }, wrong: serviceWith('shop'), right: serviceWith('web') },
  check(scope, report) {
    for (const service of scope.objects) {
      const selector = valueAt(service.root, 'spec', 'selector');
      if (service.kind !== 'Service' || entriesAt(selector).size === 0 || holdsUnknown(selector)) continue;
      const selected = workloadsAmong(scope.repository.objects)(service).filter(
        (workload) => missedBy(service, workload).length === 0,
      );
      if (selected.length === 0) checkSelector(service, scope, report);
      else if (selected.some((workload) => folderOfObject(workload) === folderOfObject(service))) {
        checkPorts(service, selected, report);
        checkNumbers(service, selected, report);
      }
    }
  },
});
