import { quote } from '../../core/wording.js';
import type { Span } from '../../core/source-file.js';
import { fromPlain, type Entry, type Value } from '../../core/value.js';
import { floatValue } from '../building.js';
import { plainScalar } from './scalars.js';
import type { TreeBuilder } from './tree-builder.js';

const STANDARD = 'tag:yaml.org,2002:';

/** `node` is a collection or, for a scalar, a string; `typed` is what that would be without quotes. */
type Construct = (node: Value, typed: Value) => Value | undefined;

function marked(value: Value): Value {
  if (value.kind === 'string') return { ...value, unsafe: true };
  if (value.kind === 'list') return { ...value, items: value.items.map(marked) };
  if (value.kind !== 'map') return value;
  const entries = [...value.entries].map(([name, entry]): [string, Entry] => [
    name,
    { ...entry, value: marked(entry.value) },
  ]);
  return { ...value, entries: new Map(entries) };
}

function only(kind: Value['kind']): Construct {
  return (node, typed) => [node, typed].find((value) => value.kind === kind);
}

function opaque(reason: 'vault' | 'encrypted'): Construct {
  return (node) =>
    node.kind === 'string'
      ? { kind: 'unknown', reason, text: node.value, file: node.file, start: node.start, end: node.end }
      : undefined;
}

const float: Construct = (node, typed) => {
  const value = typed.kind === 'number' ? typed.value : Number(node.kind === 'string' ? node.value || NaN : NaN);
  return typed.kind === 'number' || !Number.isNaN(value) ? floatValue(value, node) : undefined;
};

const pairs: Construct = (node) => {
  if (node.kind !== 'list') return undefined;
  const items = node.items.flatMap((item): Value[] => {
    const [entry, another] = item.kind === 'map' ? item.entries.values() : [];
    return entry && !another ? [{ ...node, items: [entry.key, entry.value] }] : [];
  });
  return items.length === node.items.length ? { ...node, items } : undefined;
};

const set: Construct = (node) =>
  node.kind === 'map'
    ? { kind: 'list', items: [...node.entries.values()].map(({ key }) => key), ...node.file.span(node.start, node.end) }
    : undefined;

const SHARED_TAGS: readonly [string, Construct][] = [
  ['!!str', only('string')],
  ['!!int', (_, typed) => (typed.kind === 'number' && typed.integer ? typed : undefined)],
  ['!!float', float],
  ['!!bool', only('boolean')],
  ['!!null', (node) => (node.kind === 'string' ? fromPlain(null, node) : undefined)],
  ['!!binary', opaque('encrypted')],
];

const GO_TAGS = new Map(SHARED_TAGS);
const ANSIBLE_TAGS = new Map<string, Construct>([
  ...SHARED_TAGS,
  ['!', (_, typed) => typed],
  ['!unsafe', (_, typed) => marked(typed)],
  ['!vault', (_, typed) => opaque('vault')(typed, typed)],
  ['!vault-encrypted', (_, typed) => opaque('vault')(typed, typed)],
  ['!!map', only('map')],
  ['!!seq', only('list')],
  ['!!timestamp', only('date')],
  ['!!set', set],
  ['!!omap', pairs],
  ['!!pairs', pairs],
  ['!!python/dict', only('map')],
  ['!!python/unicode', only('string')],
]);

/** Names that are surely meant as tags. Any other may be an unquoted password that begins with "!", and is not repeated. */
const TAG_LIKE = /^!(?:![a-z/]+|[a-z]{1,12})$/;

function typedAgain(node: Value, { dialect }: TreeBuilder): Value {
  if (node.kind !== 'string') return node;
  const typed = plainScalar(node.value, dialect, node.file, node.start, node.end);
  return typed.kind === 'string' ? node : typed;
}

/** What a tag, written `at`, makes of its node. */
export function applyTag(fullTag: string, at: Span, node: Value, tree: TreeBuilder): Value {
  const tag = fullTag.replace(STANDARD, '!!');
  const isAnsible = tree.dialect === 'ansible';
  // go-yaml skips a tag that it does not know, and any tag on a collection.
  if (!isAnsible && (node.kind !== 'string' || !GO_TAGS.has(tag))) return node;
  const construct = (isAnsible ? ANSIBLE_TAGS : GO_TAGS).get(tag);
  const value = construct?.(node, typedAgain(node, tree));
  if (value) return value;
  if (construct) throw tree.reject(at, `This value is not of the kind that the tag ${quote(tag)} needs`);
  throw tree.reject(
    at,
    TAG_LIKE.test(tag) && node.end > node.start
      ? `Ansible knows no tag ${quote(tag)}; text that begins with "!" needs quotes`
      : 'Text that begins with "!" needs quotes, or it is read as a tag',
  );
}
