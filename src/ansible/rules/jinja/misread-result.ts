import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { freeNames, statementsIn, type Expression } from '../../../formats/jinja/index.js';
import { actionOf } from '../../playbooks/actions.js';
import { changing } from '../example.js';
import { decidingParts } from './constant-condition.js';
import { resultsByName, resultsSeenAt, type Result } from './results.js';
import { parsedTexts, type JinjaText } from './texts.js';

type Fault = Pick<Diagnostic, 'message' | 'help'>;

const COMMON =
  'changed failed skipped msg skip_reason invocation warnings deprecations attempts unreachable diff exception'.split(
    ' ',
  );
const OUTPUT = 'stdout stdout_lines stderr stderr_lines rc'.split(' ');
const OF_COMMANDS = [...OUTPUT, ...'cmd start end delta'.split(' ')];
/** The most useful key comes first. */
const KEYS: Readonly<Record<string, readonly string[]>> = {
  command: OF_COMMANDS,
  shell: OF_COMMANDS,
  raw: OUTPUT,
  script: OUTPUT,
  stat: ['stat'],
  find: ['files', 'matched', 'examined', 'skipped_paths'],
  slurp: ['content', 'encoding', 'source'],
};
const OF_STAT =
  `exists isdir isreg islnk isblk ischr isfifo issock isuid isgid path mode size uid gid pw_name gr_name mtime ctime atime checksum md5
  lnk_source lnk_target executable readable writeable mimetype charset inode nlink dev device_type blocks block_size attributes
  attr_flags version rusr wusr xusr rgrp wgrp xgrp roth woth xoth birthtime`.split(/\s+/);
/** Keys that people expect of every result. */
const EXPECTED = new Set([
  ...OUTPUT,
  ...OF_STAT,
  ...'stat files matched content results output out result status exit_code returncode exitcode'.split(' '),
]);
const RUNS_NO_COMMAND =
  /^(?:uri|get_url|copy|template|file|lineinfile|blockinfile|replace|tempfile|debug|set_fact|getent)$/;
const SHOWS_ANYTHING = /^(?:debug|fail|assert|set_fact|set_stats)$/;
const FAILS = 'The task fails with "has no attribute", or silently takes its default.';

/** A name and the literal keys after it. */
function chainOf(node: Expression): string[] | undefined {
  if (node.type === 'name') return [node.name];
  if (node.type !== 'member' || node.key.type !== 'constant') return undefined;
  const chain = chainOf(node.of);
  return chain && [...chain, String(node.key.value)];
}

function keysOf({ module }: Result): readonly string[] | undefined {
  return Object.hasOwn(KEYS, module) ? KEYS[module] : undefined;
}

function ofKey(result: Result, [name = '', key = '', inner]: readonly string[]): Fault | undefined {
  const { module, isLooped } = result;
  const keys = keysOf(result);
  if (isLooped)
    return inner === undefined && key !== 'results' && (OUTPUT.includes(key) || keys?.includes(key))
      ? {
          message: `${name} comes from a task with a loop, so it has no ${quote(key)}`,
          help: `${FAILS} Each round's result is in ${name}.results.`,
        }
      : undefined;
  if (inner !== undefined) {
    const meant = module === 'stat' && key === 'stat' ? didYouMean(inner, OF_STAT) : undefined;
    return meant === undefined
      ? undefined
      : {
          message: `${name}.stat has no ${quote(inner)}; did you mean ${quote(meant)}?`,
          help: `${FAILS} Correct the key.`,
        };
  }
  if (keys?.includes(key) || COMMON.includes(key)) return undefined;
  const meant =
    module === 'stat' && OF_STAT.includes(key) ? `stat.${key}` : keys && didYouMean(key, [...keys, ...COMMON]);
  // Any module that crashes gives an `rc`.
  const isAbsent = keys
    ? EXPECTED.has(key) && key !== 'rc'
    : RUNS_NO_COMMAND.test(module) && /^(?:stdout|stdout_lines|stat)$/.test(key);
  return meant === undefined && !isAbsent
    ? undefined
    : {
        message: `${name} is the result of ${module}, which has no ${quote(key)}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
        help: `${FAILS} "ansible-doc ${module}" lists what the module returns.`,
      };
}

const stripsOutput = ({ module, node }: Result): boolean =>
  /^(?:command|shell)$/.test(module) && !actionOf(node).args.has('strip_empty_ends');

function ofComparison(
  result: Result,
  [name = '', key, inner]: readonly string[],
  other: Expression,
): Fault | undefined {
  const isText = other.type === 'constant' && typeof other.value === 'string';
  const isLiteral = other.type === 'number' || (other.type === 'constant' && other.value !== null);
  if (key === undefined && isLiteral)
    return {
      message: `${name} is the whole result of a task, so it never equals this`,
      help: `Compare one of its keys, such as ${name}.${keysOf(result)?.[0] ?? 'changed'}.`,
    };
  if (inner !== undefined || !keysOf(result)?.includes('rc')) return undefined;
  if (key === 'rc' && isText)
    return { message: `${name}.rc is a number, so it never equals text`, help: 'Remove the quotes.' };
  if (key === 'stdout' && isText && other.value.endsWith('\n') && stripsOutput(result))
    return {
      message: `${name}.stdout never ends in a line break, so it never equals this`,
      help: 'Ansible removes the line breaks at the end of the output. Remove "\\n".',
    };
  return key === 'stdout' && isLiteral && !isText
    ? {
        message: `${name}.stdout is text, so it never equals a ${other.type === 'number' ? 'number' : 'boolean'}`,
        help: 'Put the value in quotes, or convert the output with "| int" or "| bool".',
      }
    : undefined;
}

function ofTruth({ module, isLooped }: Result, chain: readonly string[]): Fault | undefined {
  const isStat = module === 'stat' && !isLooped;
  if (chain.length > 1 && !(isStat && chain.slice(1).join() === 'stat')) return undefined;
  const [name = ''] = chain;
  return {
    message: `${chain.join('.')} is a mapping that a task returned, so it is always true`,
    help: `Test what is in it, such as ${isStat ? `${name}.stat.exists` : `"${name} is changed" or "${name} is succeeded"`}.`,
  };
}

function ofPrinting(result: Result, [name = '', key]: readonly string[]): Fault | undefined {
  const [usual] = (!result.isLooped && keysOf(result)) || [];
  return key === undefined && usual !== undefined
    ? {
        message: `${name} is the whole result of ${result.module}, not its ${usual}`,
        help: `Ansible silently writes the whole mapping into the text. Read ${name}.${usual}.`,
      }
    : undefined;
}

type Use = readonly [node: Expression, judge: (result: Result, chain: readonly string[]) => Fault | undefined];

function usesIn({
  template,
  expressions,
  isCondition,
  module = '',
}: JinjaText & { readonly expressions: readonly Expression[] }): Use[] {
  const statements = statementsIn(template.body);
  const printed = statements.flatMap((each) => (each.type === 'print' ? [each.value] : []));
  const tested = isCondition ? printed : statements.flatMap((each) => (each.type === 'if' ? [each.condition] : []));
  const isInText = !isCondition && statements.length > 1 && !SHOWS_ANYTHING.test(module);
  return [
    ...expressions.flatMap((node): Use[] => {
      if (node.type === 'member')
        return [[node, (result, chain) => (chain.length <= 3 ? ofKey(result, chain) : undefined)]];
      const isComparison = node.type === 'binary' && /^[=!]=$/.test(node.operator);
      return isComparison ? [[node.left, (result, chain) => ofComparison(result, chain, node.right)]] : [];
    }),
    ...tested.flatMap(decidingParts).flatMap((node): Use[] => {
      const subject = template.text.slice(node.start, node.end);
      // `result and result.rc == 0` only asks first whether there is one.
      if (template.text.includes(`${subject}.`)) return [];
      // So does `result is defined and result`, unless the module is one that is run for its answer.
      const asksIfSet = template.text.includes(`${subject} is defined and ${subject}`);
      return [[node, (result, chain) => (asksIfSet && !keysOf(result) ? undefined : ofTruth(result, chain))]];
    }),
    ...(isInText ? printed.map((node): Use => [node, ofPrinting]) : []),
  ];
}

const checking = (condition: string): string =>
  `- hosts: web\n  tasks:\n    - stat:\n        path: /srv/www\n      register: site\n    - ping:\n      when: ${condition}\n`;

export default defineRule({
  id: 'ansible/misread-result',
  on: parsedTexts,
  severity: 'warning',
  summary: 'A registered result is read by keys that its task gives it.',
  example: changing('site.yml', checking('site.exists'), checking('site.stat.exists')),
  check(text, report) {
    const { db, template, expressions, locate } = text;
    const registered = db.get(resultsByName);
    if (!expressions.some((node) => node.type === 'name' && registered.has(node.name))) return;
    const free = new Set(freeNames(template));
    for (const [node, judge] of usesIn(text)) {
      const chain = chainOf(node) ?? [];
      const [name = ''] = chain;
      if (!registered.has(name) || !free.has(name)) continue;
      const at = locate(node);
      const results = resultsSeenAt(db, name, at);
      const faults = results.map((result) => judge(result, chain));
      const [[fault], [first]] = [faults, results];
      // Without a key, only a task of the same file shows that a result is meant.
      if (chain.length === 1 && first?.node.file !== at.file) continue;
      if (fault && first && faults.every(Boolean))
        report({
          ...fault,
          at,
          identity: chain.join('.'),
          related: [{ at: first.name, message: `${name} is registered here` }],
        });
    }
  },
});
