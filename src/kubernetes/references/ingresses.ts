import { memoize } from '../../core/collections.js';
import { entriesAt, isEmpty, itemsAt, stringAt, valueAt, type StringValue, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import type { Manifest } from '../manifest.js';
import { valuesAt } from './paths.js';

/** An Ingress or an HTTPRoute, or the values from which a chart makes one. Hosts are as written, variables included. */
export interface Ingress {
  readonly object: Manifest;
  /** Its class, and whatever else decides which listener serves it. */
  readonly listener: string;
  /** It is meant to share its hosts and paths with another. */
  readonly isShared: boolean;
  readonly rules: readonly { readonly host: StringValue | undefined; readonly paths: readonly string[] }[];
  readonly tlsHosts: readonly StringValue[];
}

/** Flux's `${NAME}`, and `$(NAME)`, which stands for one whose value cannot be seen. */
export const VARIABLE = /\$[{(]\w+[})]/g;

/** A host for a message, with its variables as they were written. */
export const quoteHost = (text: string): string => quote(text.replace(/\$\((\w+)\)/g, '$${$1}'));

const SHARING = /canary|mergeable|alb\.ingress|router\.(?:priority|entrypoints)$/;

function pathOf(item: Value): string[] {
  const path = stringAt(item) ?? stringAt(item, 'path');
  const isExact = stringAt(item, 'pathType')?.value === 'Exact';
  return path ? [`${path.value}${isExact ? ' exactly' : ''}`] : [];
}

function ingressFrom(object: Manifest, spec: Value, annotations: Value | undefined, rules: Ingress['rules']): Ingress {
  const named = stringAt(spec, 'ingressClassName') ?? stringAt(spec, 'className');
  const sharing = [...entriesAt(annotations).keys()].filter((key) => SHARING.test(key));
  const entryPoints = sharing.find((key) => key.endsWith('entrypoints'));
  // Traefik keeps the routes of each entry point apart.
  const parts = [
    named ?? stringAt(annotations, 'kubernetes.io/ingress.class'),
    entryPoints ? stringAt(annotations, entryPoints) : undefined,
  ];
  return {
    object,
    listener: parts.map((part) => part?.value).join(' '),
    isShared: sharing.some((key) => key !== entryPoints),
    rules,
    tlsHosts: valuesAt(spec, 'tls * hosts *').filter((host) => host.kind === 'string'),
  };
}

/** A route that matches more than a path shares its host on purpose. */
function routeFrom(object: Manifest, spec: Value): Ingress[] {
  const parents = itemsAt(spec, 'parentRefs').map((parent) =>
    ['namespace', 'name', 'sectionName']
      .map((key) => stringAt(parent, key)?.value ?? (key === 'namespace' ? object.namespace : ''))
      .join(' '),
  );
  // Some charts take the matches of one rule beside the host names.
  const rules = valueAt(spec, 'matches') ? [spec, ...itemsAt(spec, 'rules')] : itemsAt(spec, 'rules');
  const matches = rules.flatMap((rule) => itemsAt(rule, 'matches'));
  const isPlain = matches.every((match) => [...entriesAt(match).keys()].join() === 'path');
  const takesAll = rules.length === 0 || rules.some((rule) => !valueAt(rule, 'matches'));
  const paths = [
    ...(takesAll ? ['/'] : []),
    ...matches.flatMap((match) =>
      (stringAt(match, 'path', 'type')?.value ?? 'PathPrefix') === 'PathPrefix'
        ? (stringAt(match, 'path', 'value')?.value ?? [])
        : [],
    ),
  ];
  const hosts = itemsAt(spec, 'hostnames').flatMap((host) => stringAt(host) ?? []);
  const hasOwnPaths = [...entriesAt(spec).keys()].some(
    (key) => /^(?:path|prefix)|[a-z]Rules$/.test(key) && !isEmpty(valueAt(spec, key)),
  );
  if (parents.length === 0 || !isPlain || hasOwnPaths) return [];
  return [
    { object, listener: parents.join(), isShared: false, rules: hosts.map((host) => ({ host, paths })), tlsHosts: [] },
  ];
}

function routesInValues(object: Manifest): Ingress[] {
  const settings = valuesAt(object.written, 'spec values ** route').flatMap((each) => valuesAt(each, '**'));
  return settings.flatMap((spec) =>
    valueAt(spec, 'hostnames') && (stringAt(spec, 'kind')?.value ?? 'HTTPRoute') === 'HTTPRoute'
      ? routeFrom(object, spec)
      : [],
  );
}

function inValues(object: Manifest): Ingress[] {
  const settings = valuesAt(object.written, 'spec values ** ingress').flatMap((each) => valuesAt(each, '**'));
  return settings.flatMap((spec) => {
    const rules = itemsAt(spec, 'hosts').map((item) => ({
      host: stringAt(item) ?? stringAt(item, 'host'),
      paths: itemsAt(item, 'paths').flatMap(pathOf),
    }));
    return rules.length === 0 ? [] : ingressFrom(object, spec, valueAt(spec, 'annotations'), rules);
  });
}

export const ingressesIn = memoize((object: Manifest): Ingress[] => {
  if (object.kind === 'HelmRelease') return [...inValues(object), ...routesInValues(object)];
  const spec = valueAt(object.written, 'spec');
  if (object.kind === 'HTTPRoute' && spec) return routeFrom(object, spec);
  if (object.kind !== 'Ingress' || !spec) return [];
  const rules = itemsAt(spec, 'rules').map((rule) => ({
    host: stringAt(rule, 'host'),
    paths: valuesAt(rule, 'http paths *').flatMap(pathOf),
  }));
  return [ingressFrom(object, spec, valueAt(object.written, 'metadata', 'annotations'), rules)];
});
