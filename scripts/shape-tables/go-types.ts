import { dirname } from 'node:path';
import { groupBy } from '../../src/core/collections.js';
import { git, type Draft, type Kinds } from './draft.js';

const TEXT: Draft = { type: 'string' };
const INTEGER: Draft = { type: 'integer' };
const listOf = (items: Draft): Draft => ({ type: 'array', items });
const mapOf = (values: Draft): Draft => ({ type: 'object', additionalProperties: values });

export const METADATA: Draft = {
  type: 'object',
  properties: {
    ...Object.fromEntries(
      `clusterName creationTimestamp deletionGracePeriodSeconds deletionTimestamp generation managedFields ownerReferences
      resourceVersion selfLink uid`
        .split(/\s+/)
        .map((name) => [name, {}]),
    ),
    name: TEXT,
    generateName: TEXT,
    namespace: TEXT,
    labels: { ...mapOf(TEXT), format: 'labels' },
    annotations: { ...mapOf(TEXT), format: 'annotations' },
    finalizers: listOf(TEXT),
  },
};

const REQUIREMENT: Draft = {
  type: 'object',
  properties: {
    key: TEXT,
    operator: { ...TEXT, enum: ['In', 'NotIn', 'Exists', 'DoesNotExist'] },
    values: listOf(TEXT),
  },
  required: ['key', 'operator'],
};

export const SELECTOR: Draft = {
  type: 'object',
  properties: { matchLabels: { ...mapOf(TEXT), format: 'labels' }, matchExpressions: listOf(REQUIREMENT) },
};

/** Go's own types, and those of k8s.io/apimachinery. Any other from outside is left unchecked. */
const OUTSIDE: Readonly<Record<string, Draft>> = {
  string: TEXT,
  bool: { type: 'boolean' },
  int: INTEGER,
  int32: INTEGER,
  int64: INTEGER,
  '[]byte': { ...TEXT, format: 'base64' },
  'resource.Quantity': { type: ['string', 'number'], format: 'quantity' },
  'intstr.IntOrString': { type: ['integer', 'string'] },
  'metav1.TypeMeta': { type: 'object', properties: { apiVersion: TEXT, kind: TEXT } },
  'metav1.ObjectMeta': METADATA,
  'metav1.LabelSelector': SELECTOR,
};

/** Not marked as optional, but the API server accepts their absence. */
const OPTIONAL = new Set(
  `HTTPHeader.value Sysctl.value PreferredSchedulingTerm.preference ControllerRevision.revision CSIDriver.spec
  LimitRangeSpec.limits NetworkPolicySpec.podSelector EndpointSlice.endpoints`.split(/\s+/),
);
/** Marked as closed choices, but more is accepted. */
const OPEN_CHOICES = new Set(['Signal', 'ResourceQuotaScope']);
const FIELD = /((?:^\t\/\/.*\n)*)^\t(?:\w+ +)?(\S+) +`[^`]*?json:"([^"]*)"/gm;

/** The text of the files that match, by folder. One call reads them all. */
function sourcesAt(clone: string, tag: string, ...patterns: readonly string[]): Map<string, string> {
  const sections = git(clone, 'grep', '--heading', '-e', '', tag, '--', ...patterns).split(`${tag}:`);
  const byFolder = groupBy(sections.slice(1), (section) => dirname(section.slice(0, section.indexOf('\n'))));
  return new Map([...byFolder].map(([folder, texts]) => [folder, texts.join('\n')]));
}

export interface Lifecycle {
  readonly until: string;
  readonly replacement?: string;
}

/** The kinds of one tag of k8s.io/api, and the releases that stop serving them. */
export function readRelease(clone: string, tag: string): { kinds: Kinds; removals: Record<string, Lifecycle> } {
  const sources = sourcesAt(clone, tag, '*/types*.go', '*/register.go', '*lifecycle.go', ':!*swagger*', ':!*_test.go');
  const drafts = new Map<string, Draft>();

  function struct(folder: string, name: string, body: string): Draft {
    const properties: Record<string, Draft> = {};
    const required: string[] = [];
    for (const [, comment = '', type = '', tags = ''] of body.matchAll(FIELD)) {
      const [field = '', ...options] = tags.split(',');
      const draft = field === 'status' && body.includes('TypeMeta') ? {} : typeIn(folder, type);
      if (field === '') {
        Object.assign(properties, draft.properties);
        required.push(...(draft.required ?? []));
      } else if (field !== '-') {
        properties[field] = draft;
        const isOptional = options.length > 0 || comment.includes('+optional') || OPTIONAL.has(`${name}.${field}`);
        if (!isOptional && field !== 'status') required.push(field);
      }
    }
    // From 1.36 on, it may have no tag.
    if (/^\tmetav1\.TypeMeta\b/m.test(body)) Object.assign(properties, OUTSIDE['metav1.TypeMeta']?.properties);
    return { type: 'object', properties, required };
  }

  function declared(folder: string, name: string): Draft {
    const source = sources.get(folder) ?? '';
    const match = new RegExp(`^type ${name} (?:= )?(?:struct ?\\{\\}|struct \\{\\n([^]*?)^\\}|(\\S+))`, 'm').exec(
      source,
    );
    if (!match) return {};
    const [, body = '', alias] = match;
    if (alias === undefined) return struct(folder, name, body);
    const comment = source.slice(source.lastIndexOf('\n\n', match.index), match.index);
    if (OPEN_CHOICES.has(name) || !/\+(k8s:)?enum/.test(comment)) return typeIn(folder, alias);
    const constants = [
      ...source.matchAll(new RegExp(`^(?:\\t|const )\\w+ +(?:${name} += |= ${name}\\()(?:"(.*?)")?`, 'gm')),
    ];
    const choices = constants.flatMap(([, value]) => value ?? []);
    // A constant that is given by another leaves the list unknown.
    return choices.length > 0 && choices.length === constants.length ? { ...TEXT, enum: choices } : TEXT;
  }

  function typeIn(folder: string, written: string): Draft {
    const type = written.replace(/^\*/, '');
    if (OUTSIDE[type]) return OUTSIDE[type];
    if (type.startsWith('[]')) return listOf(typeIn(folder, type.slice(2)));
    if (type.startsWith('map[')) return mapOf(typeIn(folder, type.slice(type.indexOf(']') + 1)));
    const [alias = '', name] = type.split('.');
    if (name !== undefined) {
      const imported = new RegExp(`^\\t(?:${alias} "k8s.io/api/(.+)"|"k8s.io/api/(.+/${alias})")`, 'm');
      const [, named, plain] = imported.exec(sources.get(folder) ?? '') ?? [];
      return typeIn(named ?? plain ?? '', name);
    }
    const key = `${folder} ${type}`;
    if (!drafts.has(key)) drafts.set(key, {}).set(key, declared(folder, type));
    return drafts.get(key) ?? {};
  }

  const kinds: Kinds = {};
  const removals: Record<string, Lifecycle> = {};
  for (const [folder, source] of sources) {
    const [group, version] = [/GroupName = "(.*)"/.exec(source)?.[1], folder.split('/')[1]];
    if (group === undefined || version === undefined || version.includes('alpha')) continue;
    const keyOf = (kind: string): string => `${group}${group && '/'}${version} ${kind}`;
    for (const [, kind = ''] of source.matchAll(/^\t\t&(\w+)\{\},/gm)) {
      const draft = typeIn(folder, kind);
      if (draft.properties?.metadata !== METADATA) continue;
      kinds[keyOf(kind)] = draft;
      const returned = (method: string): string =>
        new RegExp(`\\*${kind}\\) APILifecycle${method}\\(.*\\n\\treturn (.*)`).exec(source)?.[1] ?? '';
      const [, newGroup, newVersion] = /Group: "(.*)", Version: "(.*?)"/.exec(returned('Replacement')) ?? [];
      const until = returned('Removed').replace(', ', '.');
      if (until) removals[keyOf(kind)] = { until, replacement: newGroup && `${newGroup}/${newVersion ?? ''}` };
    }
  }
  return { kinds, removals };
}
