import type { Diagnostic, FixProposal } from '../../../core/diagnostic.js';
import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { kindOf, quote } from '../../../core/wording.js';
import { groupBy } from '../../../core/collections.js';
import { textOf } from '../../../core/source-file.js';
import { entriesAt, isEmpty, isScalar, type StringValue, type Value } from '../../../core/value.js';
import { globalEntryFor } from '../../../addons/kube-vip/index.js';
import { variablesWith } from '../examples.js';
import { entriesOf, type Line } from '../kube-vip-items.js';
import { breaksTheLoop, kubeVipLists, type KubeVipList } from '../pools.js';

const FORM =
  'Write a list of quoted "key: value" items, such as "range-global: 10.0.0.200-10.0.0.220" or "cidr-global: 10.0.0.192/28".';
const ONE_STRING =
  'The ConfigMap\'s data becomes one string, and "Apply kube-vip Cloud Provider configMap" fails with "cannot unmarshal string into Go struct field ConfigMap.data of type map[string]string".';
const NOT_YAML =
  'The ConfigMap is then not valid YAML, and "Apply kube-vip Cloud Provider configMap" fails with "error converting YAML to JSON".';
const KEY_WITHOUT_SPACE = /^((?:range|cidr|interface|allow-share)-[\w-]+|search-order) *[:=] *(\S.*)$/;

function entryTextFor(texts: readonly string[]): string | undefined {
  const entry = globalEntryFor(texts.map((text) => text.trim()));
  return entry && `${entry.key}: ${entry.value}`;
}

function keyedText(text: string): string | undefined {
  const [, key, value] = KEY_WITHOUT_SPACE.exec(text.trim()) ?? [];
  return key === undefined ? undefined : `${key}: ${value ?? ''}`;
}

/** There is no fix for text that a template built. */
function rewrite(item: StringValue, text: string, safety: 'safe' | 'unsafe'): FixProposal | undefined {
  return textOf(item).includes(item.value) ? replace(item, JSON.stringify(text), safety) : undefined;
}

function* wholeValueFaults(list: KubeVipList): Generator<Diagnostic> {
  const { name, at, value } = list;
  if (breaksTheLoop(list)) {
    yield {
      at,
      message: `"${name}" is empty`,
      help: `The template loops over it, and stops with "'NoneType' object is not iterable" or "Iteration over null value". ${FORM}`,
    };
  } else if (value.kind !== 'list' && value.kind !== 'unknown' && !isEmpty(value)) {
    const meant = value.kind === 'string' ? (keyedText(value.value) ?? entryTextFor([value.value])) : undefined;
    const isWritten = value.kind === 'string' && textOf(value).includes(value.value) && value.style !== 'block';
    yield {
      at: isScalar(value) ? value : at,
      message: `"${name}" is ${kindOf(value)}, but must be a list of "key: value" strings`,
      help: `${value.kind === 'string' && value.value.includes(':') ? NOT_YAML : ONE_STRING} ${FORM}`,
      fix: meant !== undefined && isWritten ? replace(value, `[${JSON.stringify(meant)}]`, 'unsafe') : undefined,
    };
  }
}

/** Several bare items become one, since a repeated key would lose pools. */
function joining(items: readonly StringValue[], { lines }: KubeVipList): FixProposal | undefined {
  const [first] = items;
  const last = items.at(-1);
  const meant = entryTextFor(items.map(({ value }) => value));
  const isTaken = lines.flatMap(entriesOf).some(({ key }) => meant?.startsWith(`${String(key.value)}:`));
  if (!first || !last || meant === undefined || isTaken) return undefined;
  const positions = items.map((item) => lines.findIndex((line) => line.item === item));
  const areNeighbours = positions.every((position, index) => position === (positions[0] ?? 0) + index);
  const areWritten = items.every((item) => item.file === first.file && textOf(item).includes(item.value));
  return areNeighbours && areWritten
    ? replace(first.file.span(first.start, last.end), JSON.stringify(meant), 'unsafe')
    : undefined;
}

function* bareItemFaults(list: KubeVipList): Generator<Diagnostic> {
  const bare = list.lines.flatMap((line) => (line.kind === 'bare' ? [line.item] : []));
  const symptom = bare.length === list.lines.length ? ONE_STRING : NOT_YAML;
  for (const item of bare) {
    const meant = keyedText(item.value);
    if (meant === undefined) continue;
    yield {
      at: item,
      message: `${quote(item.value)} needs a colon and a space after its key: ${quote(meant)}`,
      help: symptom,
      fix: rewrite(item, meant, 'safe'),
    };
  }

  const keyless = bare.filter(({ value }) => keyedText(value) === undefined);
  const [first, ...others] = keyless;
  if (!first) return;
  const meant = entryTextFor(keyless.map(({ value }) => value));
  yield {
    at: first,
    message: `${quote(first.value)} in "${list.name}" has no key: kube-vip needs "${first.value.includes('/') ? 'cidr' : 'range'}-global: " before it`,
    help: `${symptom} ${meant === undefined ? FORM : `Write ${quote(meant)}, or put a namespace in place of "global".`} Bare ranges are for "metallb".`,
    related: others.map((item) => ({ at: item, message: 'This item has no key either' })),
    fix: joining(keyless, list),
  };
}

function quoting(item: Value): FixProposal | undefined {
  const [entry, ...others] = entriesAt(item).values();
  if (!entry || others.length > 0 || entry.value.kind !== 'string' || entry.key.start !== item.start) return undefined;
  const text = `${String(entry.key.value)}: ${entry.value.value}`;
  return replace(item.file.span(item.start, entry.value.end), JSON.stringify(text), 'safe');
}

function* itemFaults({ name, lines, format }: KubeVipList): Generator<Diagnostic> {
  const indentOf = ({ item }: Line): number => (item.kind === 'string' ? item.value.search(/\S/) : 0);
  const margin = lines.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  for (const line of lines) {
    const { item, kind } = line;
    if (kind === 'mapping') {
      const works = lines.length === 1 && format === 'ansible';
      yield {
        at: item,
        severity: works ? 'warning' : 'error',
        message: `This item of "${name}" is a mapping, not a string: put it in quotes`,
        help: works
          ? `Alone it works by accident, since Ansible prints it as YAML can read it. A second item breaks the ConfigMap. ${FORM}`
          : `${NOT_YAML} ${FORM}`,
        fix: quoting(item),
      };
    } else if (kind === 'unreadable') {
      yield {
        at: item,
        message: `This item of "${name}" does not read as one "key: value" pair`,
        help: `${NOT_YAML} ${FORM}`,
      };
    } else if (line.kind === 'entry' && indentOf(line) > margin) {
      yield {
        at: item,
        message: `${quote(line.item.value)} starts with a space, which indents it deeper than the other items`,
        help: NOT_YAML,
        fix: rewrite(line.item, line.item.value.trim(), 'safe'),
      };
    }
  }
}

function* entryFaults({ lines }: KubeVipList): Generator<Diagnostic> {
  const entries = lines.flatMap(entriesOf);
  for (const { key, value } of entries) {
    const name = quote(String(key.value));
    if (!/^[\w.-]+$/.test(String(key.value)))
      yield {
        at: key,
        message: `${name} is not a valid key of a ConfigMap`,
        help: `"Apply kube-vip Cloud Provider configMap" fails with "a valid config key must consist of alphanumeric characters". ${FORM}`,
      };
    else if (value.kind === 'null')
      yield {
        at: key,
        severity: 'warning',
        message: `${name} has no value`,
        help: `The ConfigMap is applied, but gives no pool, so Services stay pending. ${FORM}`,
      };
    else if (value.kind !== 'string' && value.kind !== 'unknown')
      yield {
        at: value,
        message: `${name} is ${kindOf(value)}, but every value of a ConfigMap must be a string`,
        help: `"Apply kube-vip Cloud Provider configMap" fails with "cannot unmarshal". ${isScalar(value) ? 'Put the value in single quotes inside the item.' : 'Separate several ranges with commas, without brackets or spaces.'}`,
        fix:
          isScalar(value) &&
          /^"[^"]*"$/.test(
            textOf(lines.find((line) => line.item.start < value.start && value.end < line.item.end)?.item ?? value),
          )
            ? replace(value, `'${textOf(value)}'`, 'safe')
            : undefined,
      };
  }
  for (const [name, [first, ...later]] of groupBy(entries, ({ key }) => String(key.value)))
    for (const { key } of later)
      yield {
        at: key,
        severity: 'warning',
        message: `${quote(name)} is given twice, and only the last counts`,
        help: 'The earlier pool is lost. Join the ranges in one item, with commas and no spaces.',
        related: [{ at: first.key, message: 'The one that is lost' }],
      };
}

export default defineRule({
  id: 'viya4/kube-vip-addresses',
  on: kubeVipLists,
  severity: 'error',
  summary: 'With kube-vip, each load balancer address is a quoted "key: value" string, and each key is given once.',
  supersedes: [
    'kubernetes/configmap-data',
    'kubernetes/configmap-key',
    'kubernetes/configmap-value',
    'kubernetes/configmap-duplicate-key',
    'kube-vip/missing-key',
    'terraform/variable-type',
  ],
  example: {
    wrong: variablesWith({ kubernetes_loadbalancer_addresses: '\n  - "10.20.0.200-10.20.0.220"' }),
    right: variablesWith(),
  },
  check(list, report) {
    for (const faultsOf of [wholeValueFaults, bareItemFaults, itemFaults, entryFaults])
      for (const fault of faultsOf(list)) report(fault);
  },
});
