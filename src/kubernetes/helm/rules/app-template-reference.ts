import { isUnfilled } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles, type Reporter } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, stringAt, valueAt, type Value } from '../../../core/value.js';
import { compareMinors } from '../../../core/version.js';
import { listOf, quote } from '../../../core/wording.js';
import { valuesAt } from '../../references/paths.js';
import { appTemplates } from '../app-template.js';
import { pinOf } from '../chart-table.js';
import { chartAt, valuesWith } from '../examples.js';
import { isSwitchedOff } from '../settings.js';

interface Link {
  /** The section whose items make the reference. */
  readonly from: string;
  readonly namesIn: (item: Value) => readonly Value[];
  readonly to: string;
  /** The first release that stops with `symptom`. Earlier ones make objects that do not fit together. */
  readonly since: string;
  readonly symptom: string;
}

const identifiers = (path: string) => (item: Value) =>
  valuesAt(item, path).flatMap((each) => (valueAt(each, 'name') ? [] : (valueAt(each, 'identifier') ?? [])));

const CONTROLLER = { to: 'controllers', since: '3.2', symptom: 'No enabled controller found with this identifier' };
const SERVICE = { to: 'service', symptom: 'Service found with this identifier' };
const LINKS: readonly Link[] = [
  { ...CONTROLLER, from: 'service', namesIn: (item) => valuesAt(item, 'controller') },
  {
    ...CONTROLLER,
    from: 'persistence',
    namesIn: (item) => [...entriesAt(item, 'advancedMounts').values()].map(({ key }) => key),
  },
  { ...SERVICE, from: 'ingress', since: '3.0', namesIn: identifiers('hosts * paths * service') },
  { ...SERVICE, from: 'route', since: '4.1', namesIn: identifiers('rules * backendRefs *') },
];

/** A name inside a controller or a Service that exists, and the names that it has. */
interface InnerLink {
  readonly name: Value;
  readonly among: readonly string[];
  readonly owner: string;
  readonly effect: string;
}

function containerLinks(values: Value): InnerLink[] {
  const volumes = [...entriesAt(values, 'persistence').values()].filter(({ value }) => !isSwitchedOff(value));
  return volumes
    .flatMap(({ value }) => [...entriesAt(value, 'advancedMounts')])
    .flatMap(([controller, { value: mounts }]) => {
      const lists = ['containers', 'initContainers'].map((list) => valueAt(values, 'controllers', controller, list));
      const among = lists.some((list) => list?.kind === 'unknown')
        ? []
        : lists.flatMap((list) => [...entriesAt(list).keys()]);
      // Beside a container that exists, another name is left from one that was removed.
      if (among.some((name) => entriesAt(mounts).has(name))) return [];
      const owner = `container of the controller ${quote(controller)}`;
      return [...entriesAt(mounts).values()].map(({ key }) => ({
        name: key,
        among,
        owner,
        effect: 'The volume is silently not mounted.',
      }));
    });
}

function portLinks(values: Value): InnerLink[] {
  return valuesAt(values, 'ingress ** paths * service').flatMap((service) => {
    const [identifier, name] = [stringAt(service, 'identifier')?.value, stringAt(service, 'port')];
    if (identifier === undefined || !name || /^\d+$/.test(name.value)) return [];
    const among = [...entriesAt(values, 'service', identifier, 'ports').keys()];
    return {
      name,
      among,
      owner: `port of the Service ${quote(identifier)}`,
      effect: 'The backend of the Ingress then has no port number.',
    };
  });
}

function checkInnerLinks(values: Value, report: Reporter): void {
  for (const { name, among, owner, effect } of [...containerLinks(values), ...portLinks(values)]) {
    if (name.kind !== 'string' || among.length === 0 || among.includes(name.value)) continue;
    if ([name.value, ...among].some((each) => isUnfilled(each, 'name'))) continue;
    report({
      at: name,
      severity: 'warning',
      message: `${quote(name.value)} is no ${owner}`,
      help: `${effect} Use ${listOf(among.map(quote), 'or')}.`,
      identity: `${owner} ${name.value}`,
    });
  }
}

const serviceFor = (name: string): ExampleFiles =>
  valuesWith('controllers:', '  radarr: {}', 'service:', '  app:', `    controller: ${name}`);

export default defineRule({
  id: 'helm/app-template-reference',
  on: appTemplates,
  severity: 'error',
  summary: 'Each controller, container, Service and port that an app-template release names is one of its own.',
  example: { given: chartAt('app-template', '3.7.3'), wrong: serviceFor('radar'), right: serviceFor('radarr') },
  check(release, report) {
    const { values, isComplete } = release;
    const pin = pinOf(release);
    if (!isComplete || !pin || pin.major < 2) return;
    if (pin.major > 2) checkInnerLinks(values, report);
    for (const { from, namesIn, to, since, symptom } of LINKS) {
      // Version 2 has a controller and a Service of its own.
      const defined = [...entriesAt(values, to).keys(), ...(pin.major === 2 ? ['main'] : [])];
      if (valueAt(values, to)?.kind === 'unknown' || defined.some((name) => isUnfilled(name, 'name'))) continue;
      const items = [...entriesAt(values, from).values()].filter(({ value }) => !isSwitchedOff(value));
      for (const { key, value } of items)
        for (const name of namesIn(value)) {
          if (
            name.kind !== 'string' ||
            name.value === '' ||
            defined.includes(name.value) ||
            isUnfilled(name.value, 'name')
          )
            continue;
          const meant = didYouMean(name.value, defined) ?? (defined.length === 1 ? defined[0] : undefined);
          const stops = compareMinors(pin, since) >= 0;
          const effect = stops ? `Helm stops with "... ${symptom}".` : 'The chart silently connects it to nothing.';
          report({
            at: name,
            severity: stops && !release.target?.isIdle ? 'error' : 'warning',
            message: `${from}.${String(key.value)} names ${quote(name.value)}, which is not under ${quote(to)}`,
            help: `${effect} ${defined.length > 0 ? `Use ${listOf(defined.map(quote), 'or')}.` : 'Define it there.'}`,
            fix: meant === undefined ? undefined : replaceWithin(name, name.value, meant, 'unsafe'),
            identity: `${from} ${String(key.value)} ${name.value}`,
          });
        }
    }
  },
});
