import { groupBy } from '../../core/collections.js';
import type { Span } from '../../core/source-file.js';
import { holdsUnknown } from '../../core/unknowns.js';
import { entriesAt, isScalar, stringAt, valueAt } from '../../core/value.js';
import { defineQuery } from '../../workspace/query.js';
import { appTemplates } from '../helm/app-template.js';
import { pinOf } from '../helm/chart-table.js';
import type { HelmRelease } from '../helm/release.js';
import { isStandIn } from '../shapes/formats.js';
import { type Named } from './names.js';
import { valuesAt } from './paths.js';
import { definitionsOf, type Scope } from './scopes.js';

export interface ServicePorts {
  readonly at: Span;
  /** Their numbers and names. */
  readonly ports: readonly string[];
}

/** Nothing where any port may do. */
function portsOf({ object: { root } }: Named): string[] {
  const ports = valueAt(root, 'spec', 'ports');
  if (holdsUnknown(ports) || stringAt(root, 'spec', 'externalName')) return [];
  const written = [...valuesAt(ports, '* port'), ...valuesAt(ports, '* name')]
    .filter(isScalar)
    .map(({ value }) => String(value));
  return written.some(isStandIn) ? [] : written;
}

/** From version 3, app-template's only Service has the name of the release, and just the ports that are written. */
function serviceOf(release: HelmRelease): (ServicePorts & Pick<Named, 'name' | 'namespace'>)[] {
  const { values, name, namespace, isComplete } = release;
  const [only, another] = entriesAt(values, 'service').values();
  const isRenamed = [
    valueAt(values, 'global'),
    ...['nameOverride', 'forceRename', 'suffix'].map((key) => valueAt(only?.value, key)),
  ].some(Boolean);
  if (!only || another || isRenamed || !isComplete || name === undefined || (pinOf(release)?.major ?? 0) < 3) return [];
  const ports = [...entriesAt(only.value, 'ports')].map(([key, { value }]) => ({ key, port: valueAt(value, 'port') }));
  if (ports.some(({ port }) => port?.kind !== 'number') || stringAt(only.value, 'clusterIP')) return [];
  const numbers = ports.flatMap(({ port }) => (port?.kind === 'number' ? String(port.value) : []));
  return [{ name, namespace, at: ports[0]?.port ?? only.key, ports: [...numbers, ...ports.map(({ key }) => key)] }];
}

const chartServices = defineQuery('Services of app-template', (db) =>
  groupBy(db.get(appTemplates).flatMap(serviceOf), ({ name }) => name),
);

/** The ports of the Service that is named, if all its definitions show them. */
export function portsFor(service: Named, scope: Scope): ServicePorts | undefined {
  const written = definitionsOf(service, scope).map((each) => ({ at: each.at, ports: portsOf(each) }));
  const ofCharts = scope.repository.db.get(chartServices).get(service.name) ?? [];
  const all = [...written, ...ofCharts.filter((each) => each.namespace && each.namespace === service.namespace)];
  const [first] = all;
  if (!first || all.some(({ ports }) => ports.length === 0)) return undefined;
  return { at: first.at, ports: [...new Set(all.flatMap(({ ports }) => ports))] };
}
