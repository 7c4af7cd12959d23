import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import type { Expression } from '../../../formats/jinja/index.js';
import type { Db } from '../../../workspace/query.js';
import { builtinNames, isKnownPlugin } from '../../builtins/index.js';
import { ownPluginNames } from '../shapes/configuration.js';
import { changingTask } from '../shapes/example.js';
import { parsedTexts } from './texts.js';

type Check = (node: Expression, db: Db) => Pick<Diagnostic, 'message' | 'help'> | undefined;

const nameOf = (node: Expression): string => (node.type === 'name' ? node.name : '');
const textOf = (node: Expression | undefined): string | undefined =>
  node?.type === 'constant' && typeof node.value === 'string' ? node.value : undefined;

const calledMapping: Check = (node) => {
  const name = node.type === 'call' ? nameOf(node.callee) : '';
  if (!/^(?:groups|hostvars|ansible_facts|group_names)$/.test(name)) return undefined;
  return {
    message: `${name} is not a function`,
    help: `Ansible fails with "object is not callable". Write ${name}[...], or ${name}.get(...).`,
  };
};

function isNoFunction(node: Expression): boolean {
  if (node.type === 'binary') return !/^(?:and|or)$/.test(node.operator) || isNoFunction(node.right);
  return /^(?:constant|number|list|dict|test|unary)$/.test(node.type);
}

/** Jinja reads brackets after any value as a call. */
const lostOperator: Check = (node) => {
  const isCalled = node.type === 'call' && isNoFunction(node.callee);
  const isGivenArgument = node.type === 'test' && /^(?:un)?defined$/.test(node.name) && node.args.positional.length > 0;
  if (!isCalled && !isGivenArgument) return undefined;
  return {
    message: 'Two parts of this expression have no operator between them',
    help: `Ansible fails with "${isCalled ? 'object is not callable' : 'takes 1 positional argument'}". Join them with "and", "or" or another operator.`,
  };
};

/** The literal parts of text that is joined with `+` or `~`. */
const partsOf = (node: Expression | undefined): string =>
  node?.type === 'binary' && /^[+~]$/.test(node.operator)
    ? `${partsOf(node.left)}*${partsOf(node.right)}`
    : (textOf(node) ?? '*');

const unknownLookup: Check = (node, db) => {
  const name =
    node.type === 'call' && /^(?:lookup|query|q)$/.test(nameOf(node.callee))
      ? partsOf(node.args.positional[0])
      : undefined;
  const short = name?.replace(/^ansible\.builtin\./, '');
  if (short === undefined || isKnownPlugin('lookup', short) || db.get(ownPluginNames, 'lookup').has(short))
    return undefined;
  const meant = /^\w+$/.test(short) ? didYouMean(short, builtinNames('plugins', 'lookup').keys()) : undefined;
  if (meant === undefined && !/[/\s]/.test(short)) return undefined;
  return {
    message:
      meant === undefined
        ? 'The first argument of this lookup is not the name of a plugin'
        : `There is no lookup ${quote(short)}; did you mean ${quote(meant)}?`,
    help: `Ansible fails with "The lookup plugin was not found". Name it first, as in lookup('file', path).`,
  };
};

const prefixedFact: Check = (node) => {
  const key = node.type === 'member' && nameOf(node.of) === 'ansible_facts' ? textOf(node.key) : undefined;
  // These are not renamed, because no `setup` gathers them.
  if (!key?.startsWith('ansible_') || /^ansible_(?:local|net_\w+|network_\w+)$/.test(key)) return undefined;
  return {
    message: `ansible_facts has no key ${quote(key)}; did you mean ${quote(key.slice('ansible_'.length))}?`,
    help: 'Inside ansible_facts a fact has no prefix, so the task fails with "has no attribute".',
  };
};

const lengthOfNumber: Check = (node) => {
  const isLength = node.type === 'filter' && /^(?:length|count)$/.test(node.name);
  const input = isLength ? node.input : undefined;
  if (input?.type !== 'filter' || !/^d(?:efault)?$/.test(input.name)) return undefined;
  const [fallback] = input.args.positional;
  if (fallback?.type !== 'number' && !(fallback?.type === 'constant' && typeof fallback.value === 'boolean'))
    return undefined;
  return {
    message: 'This default has no length',
    help: 'When the default is taken, Ansible fails with "has no len()". Write default([]).',
  };
};

const CHECKS = [calledMapping, lostOperator, unknownLookup, prefixedFact, lengthOfNumber];

export default defineRule({
  id: 'template/invalid-operation',
  on: parsedTexts,
  severity: 'warning',
  summary: 'An expression calls only functions and lookups that exist, and asks a value only for what it can have.',
  example: changingTask(`debug:\n  msg: "{{ groups('web') }}"`, `debug:\n  msg: "{{ groups['web'] }}"`),
  check({ db, expressions, locate }, report) {
    for (const node of expressions) {
      if (node.type !== 'call' && node.type !== 'member' && node.type !== 'filter' && node.type !== 'test') continue;
      for (const check of CHECKS) {
        const fault = check(node, db);
        if (fault) report({ ...fault, at: locate(node), identity: fault.message });
      }
    }
  },
});
