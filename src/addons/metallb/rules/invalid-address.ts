import { isRange } from '../../../cluster/pool-ranges.js';
import { isSubstituted } from '../../../core/classify.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { replace, replaceWithin, type Safety } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { kindOf, quote } from '../../../core/wording.js';
import { textOf } from '../../../core/source-file.js';
import { entriesAt, isEmpty, type StringValue, type Value } from '../../../core/value.js';
import { poolWith } from '../examples.js';
import { REFUSAL } from '../model.js';
import { poolSets, readItem, type PoolSource } from '../pool.js';

const FORMS =
  'Write each item as one CIDR, such as 192.168.1.240/28, or one range, such as 192.168.1.240-192.168.1.250.';
const KUBE_VIP_KEY = /^\s*(?:range|cidr)-[\w-]+\s*:\s*/;

function isValid(text: string): boolean {
  return isRange(readItem(text));
}

/** Any other key of kube-vip's keeps the addresses to one namespace. */
function safetyOfDropping(key: string): Safety {
  return /-global\b(?!-)/.test(key) ? 'safe' : 'unsafe';
}

function textFault(item: StringValue): Diagnostic | undefined {
  const text = item.value;
  const read = readItem(text);
  if (isRange(read) || isSubstituted(text, 'address')) return undefined;
  const key = KUBE_VIP_KEY.exec(text)?.[0];
  if (key !== undefined)
    return {
      at: item,
      message: `${quote(text)} is written for kube-vip; MetalLB takes the addresses without ${quote(key.trim())}`,
      fix: isValid(text.slice(key.length)) ? replaceWithin(item, key, '', safetyOfDropping(key)) : undefined,
    };
  const parts = text.split(/[,;]/).map((part) => part.trim());
  if (parts.length > 1 && parts.every(isValid))
    return { at: item, message: `${quote(text)} joins several ranges in one item; MetalLB needs an item for each` };

  // MetalLB has no check of its own for ends of two families.
  const isDoubtful = read.kind === 'stand-in' || read.kind === 'mixed-families';
  const meant = isValid(text.trim()) ? text.trim() : read.meant;
  // A bare address may be one address, or a range that lost its prefix length.
  const isSure = read.kind === 'short-end';
  return {
    at: item,
    severity: isDoubtful ? 'warning' : 'error',
    message: `${quote(text)} ${read.reason}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
    fix: meant === undefined ? undefined : replaceWithin(item, text, meant, isSure ? 'safe' : 'unsafe'),
  };
}

function itemFault(item: Value, { name, partial }: PoolSource): Diagnostic | undefined {
  if (item.kind === 'string') return partial && !/\d[.:]/.test(item.value) ? undefined : textFault(item);
  if (item.kind === 'unknown' || /^(\{\{|\[\[|\{[\w.]+\})/.test(textOf(item))) return undefined;
  const [pair] = entriesAt(item);
  const text = pair && KUBE_VIP_KEY.test(`${pair[0]}:`) && pair[1].value.kind === 'string' ? pair[1].value.value : '';
  return {
    at: item,
    message: `An address of pool ${quote(name)} is ${kindOf(item)}, not a CIDR or a range`,
    fix:
      isValid(text) && item.file.text.startsWith(pair?.[0] ?? '', item.start) && pair
        ? replace(item.file.span(item.start, pair[1].value.start), '', safetyOfDropping(pair[0]))
        : undefined,
  };
}

function faultsOf(source: PoolSource): Diagnostic[] {
  const { addresses, name, setting = 'addresses', partial } = source;
  if (addresses?.kind === 'unknown') return [];
  if (!addresses || isEmpty(addresses))
    return partial
      ? []
      : [{ at: source.at, message: `Pool ${quote(name)} has no addresses: ${quote(setting)} is empty` }];
  if (addresses.kind === 'list') return addresses.items.flatMap((item) => itemFault(item, source) ?? []);
  const written = textOf(addresses);

  // A script may put a whole list in place of a word.
  if (written.startsWith('{{') || (addresses.kind === 'string' && !/\d[.:]/.test(written))) return [];
  const isOneRange = addresses.kind === 'string' && isValid(addresses.value) && written.includes(addresses.value);
  return [
    {
      at: addresses,
      message: `${quote(setting)} is ${kindOf(addresses)}, but MetalLB needs a list, even for one range`,
      fix:
        isOneRange && !written.includes('\n')
          ? replace(addresses, `[${JSON.stringify(addresses.value)}]`, 'unsafe')
          : undefined,
    },
  ];
}

export default defineRule({
  id: 'metallb/invalid-address',
  on: poolSets,
  severity: 'error',
  summary: 'A MetalLB pool is a list of CIDRs and start-end ranges.',
  example: {
    wrong: { 'pool.yaml': poolWith('ingress', '192.168.10.240') },
    right: { 'pool.yaml': poolWith('ingress', '192.168.10.240/32') },
  },
  check(pools, report) {
    for (const { source } of pools)
      for (const fault of faultsOf(source))
        report({ ...fault, help: `${REFUSAL[source.format ?? 'resource']} ${FORMS}` });
  },
});
