import { memoize } from '../../../core/collections.js';
import { stringValue } from '../../../core/make-value.js';
import { entriesAt, stringAt, valueAt, type Entry, type StringValue, type Value } from '../../../core/value.js';
import { spanWithin } from '../../../formats/jinja/index.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { builtinNames, moduleInCollection } from '../../builtins/index.js';
import { actionOf } from '../../playbooks/actions.js';
import { ownPluginNames } from './configuration.js';
import { actionKeysOf, builtinName } from './keywords.js';
import { steps, type Step } from './steps.js';

/** A task that calls one of Ansible's own modules, or a much used one of a collection. */
export interface Call extends Step {
  /** With its collection, unless it is a builtin one. */
  readonly module: string;
  /** We know one release of a collection, and not which is installed, so a fault is never sure. */
  readonly isOfCollection: boolean;
  /** Its `key=value` text, if it has any. */
  readonly text: StringValue | undefined;
  readonly at: Value;
  readonly args: ReadonlyMap<string, Entry>;
  /** False if free text or a variable may hold more arguments. */
  readonly isComplete: boolean;
}

/** Their text is a command or a path, even where it holds "=". */
const FREE_FORM = /^(?:command|shell|raw|script|meta|include_vars|(?:include|import)_tasks)$/;
const LONGEST_TEXT = 10_000;
const WORD = /(?:\{\{.*?\}\}|"[^"]*"|'[^']*'|\S)+/gs;

/** The `key=value` words of a text, and whether it has no others after the first `skipped`. */
function pairsIn(text: StringValue, skipped: number): { pairs: [string, Entry][]; isComplete: boolean } {
  if (text.value.length > LONGEST_TEXT || /\{%|\\["']/.test(text.value)) return { pairs: [], isComplete: false };
  const words = [...text.value.matchAll(WORD)];
  const pairs = words.flatMap(({ 0: word, index }): [string, Entry][] => {
    const name = /^[\w-]+(?==)/.exec(word)?.[0];
    if (name === undefined) return [];
    const part = (start: number, end: number): StringValue =>
      stringValue(
        spanWithin(text, { start: index + start, end: index + end }),
        word.slice(start, end).replace(/^(["'])(.*)\1$/s, '$2'),
      );
    return [[name, { key: part(0, name.length), value: part(name.length + 1, word.length) }]];
  });
  return { pairs, isComplete: pairs.length + skipped === words.length };
}

function moduleCalled(db: Db, fullName: string): string | undefined {
  const short = builtinName(fullName);
  if (short !== undefined && !fullName.startsWith('ansible.builtin.') && db.get(ownPluginNames, 'module').has(short))
    return undefined;
  if (short !== undefined && builtinNames('plugins', 'module').has(short)) return short;
  const name = short === undefined ? fullName : builtinNames('moved', 'module').has(short) && moduleInCollection(short);
  return name && builtinNames('arguments', name).size > 0 ? name : undefined;
}

export const callOf = memoize((step: Step): Call[] => {
  const { db, node, kind } = step;
  const [action, ...others] = kind === 'task' ? actionKeysOf(node) : [];
  if (!action || others.length > 0) return [];
  const [key, { key: at, value }] = action;
  const isWrapped = key === 'action' || key === 'local_action';
  // Under `action`, a mapping may hold more arguments in `module` and `args`.
  if (isWrapped && (valueAt(value, 'args') || /\s/.test(stringAt(value, 'module')?.value ?? ''))) return [];
  const fullName = isWrapped ? actionOf(node).fullName : key;
  const module = moduleCalled(db, fullName);
  if (module === undefined) return [];
  const inText = value.kind === 'string' && !FREE_FORM.test(module) ? pairsIn(value, Number(isWrapped)) : undefined;
  const isPlain = (each: Value | undefined): boolean => !each || each.kind === 'map' || each.kind === 'null';
  const args = new Map([...entriesAt(node, 'args'), ...entriesAt(value), ...(inText?.pairs ?? [])]);
  if (isWrapped) args.delete('module');
  const isComplete = (inText?.isComplete ?? isPlain(value)) && isPlain(valueAt(node, 'args'));
  const isOfCollection = module.includes('.');
  const text =
    inText && value.kind === 'string' && !isWrapped && value.value.length <= LONGEST_TEXT ? value : undefined;
  const whenRun = isOfCollection ? 'warning' : step.whenRun;
  return [{ ...step, whenRun, module, isOfCollection, text, at, args, isComplete }];
});

export const calls = defineQuery('calls of known modules', (db) => db.get(steps).flatMap(callOf));
