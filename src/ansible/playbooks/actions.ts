import { stringValue } from '../../core/make-value.js';
import { memoize } from '../../core/collections.js';
import { entriesAt, itemsAt, valueAt, type MapValue, type StringValue, type Value } from '../../core/value.js';
import type { Action } from './model.js';

export const FREE_TEXT = '_raw_params';
const TASK_SECTIONS = ['pre_tasks', 'tasks', 'post_tasks', 'handlers'];
export const BLOCK_SECTIONS = ['block', 'rescue', 'always'] as const;

const KEYWORDS = new Set(
  `any_errors_fatal args async changed_when check_mode collections connection debugger delay delegate_facts delegate_to
  diff environment failed_when ignore_errors ignore_unreachable listen loop loop_control module_defaults name no_log
  notify poll port register remote_user retries run_once static tags throttle timeout until vars when`.split(/\s+/),
);
const LONGEST_FREE_TEXT = 10_000;
const WORD = /(?:\{\{[^{}]*\}\}|"[^"]*"|'[^']*'|\S)+/g;

function freeFormArguments(text: StringValue): [string, Value][] {
  const words = text.value.length > LONGEST_FREE_TEXT ? [] : (text.value.match(WORD) ?? []);
  const isPair = (word: string): boolean => /^\w+=/.test(word);
  if (!words.some(isPair)) return [[FREE_TEXT, text]];
  const pairs = words.filter(isPair).map((word): [string, Value] => {
    const equals = word.indexOf('=');
    return [word.slice(0, equals), stringValue(text, word.slice(equals + 1).replace(/^(["'])(.*)\1$/s, '$2'))];
  });
  const rest = words.filter((word) => !isPair(word)).join(' ');
  return rest === '' ? pairs : [...pairs, [FREE_TEXT, stringValue(text, rest)]];
}

/** The module that a task calls, and its arguments. */
export const actionOf = memoize((task: MapValue): Action => {
  const key = [...task.entries.keys()].find((name) => !KEYWORDS.has(name) && !/^(with_|become)/.test(name)) ?? '';
  let module = key;
  let written = valueAt(task, key);
  if (key === 'action' || key === 'local_action') {
    const call = written?.kind === 'map' ? valueAt(written, 'module') : written;
    module = call?.kind === 'string' ? (call.value.trim().split(/\s/, 1)[0] ?? '') : '';
    if (written?.kind === 'string') written = stringValue(written, written.value.trim().slice(module.length).trim());
  }
  const mapped = [...entriesAt(task, 'args'), ...entriesAt(written)].map(([name, { value }]) => [name, value] as const);
  return {
    module: module.slice(module.lastIndexOf('.') + 1),
    fullName: module,
    args: new Map([...mapped, ...(written?.kind === 'string' ? freeFormArguments(written) : [])]),
  };
});

/** The first of these arguments that is given as text. */
export function textArgument({ args }: Action, ...names: readonly string[]): StringValue | undefined {
  return names.map((name) => args.get(name)).find((value) => value?.kind === 'string');
}

/** What a task loops over, and the keyword that says so. */
export function loopOf(task: MapValue): { readonly keyword: string; readonly value: Value } | undefined {
  for (const [keyword, { value }] of task.entries)
    if (keyword === 'loop' || keyword.startsWith('with_')) return { keyword, value };
  return undefined;
}

/** One value, or the items of a list. */
export function listed(value: Value | undefined): readonly Value[] {
  if (value?.kind === 'list') return value.items;
  return value && value.kind !== 'null' ? [value] : [];
}

export function mapsIn(values: readonly (Value | undefined)[]): MapValue[] {
  return values.filter((value) => value?.kind === 'map');
}

/** Every play, block and task that is written in a document, without following includes. */
export function nodesIn(list: Value | undefined): MapValue[] {
  return mapsIn(itemsAt(list)).flatMap((node) => [
    node,
    ...[...TASK_SECTIONS, ...BLOCK_SECTIONS].flatMap((section) => nodesIn(valueAt(node, section))),
  ]);
}
