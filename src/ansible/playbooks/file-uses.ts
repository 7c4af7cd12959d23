import { memoize } from '../../core/collections.js';
import { stringValue } from '../../core/make-value.js';
import { stringAt, toPlain, valueAt, walk, type MapValue, type StringValue } from '../../core/value.js';
import { hasTemplate, parseTemplateValue, spanWithin } from '../../formats/jinja/index.js';
import { actionOf, FREE_TEXT, listed, loopOf, textArgument } from './actions.js';
import type { Action } from './model.js';
import { templateSources } from './template-sources.js';

/** A file on the control machine that a task names. */
export interface FileUse {
  readonly kind: 'template' | 'file' | 'include_vars';
  /** With the item of a literal loop filled in. It may still hold a template. */
  readonly name: StringValue;
  /** A module, `lookup`, or `jinja` for a template's own includes. */
  readonly by: string;
  /** Whether running the task opens it: a branch of a template may not, and `ignore missing` does without. */
  readonly need: 'always' | 'maybe' | 'none';
}

const SOURCES: Readonly<Record<string, readonly [FileUse['kind'], ...string[]]>> = {
  template: ['template', 'src'],
  win_template: ['template', 'src'],
  copy: ['file', 'src'],
  win_copy: ['file', 'src'],
  unarchive: ['file', 'src'],
  patch: ['file', 'src'],
  script: ['file', FREE_TEXT, 'cmd'],
  include_vars: ['include_vars', FREE_TEXT, 'file'],
};
const OWN_MODULE = /^(?:ansible\.(?:builtin|legacy|windows|posix)\.)?\w+$/;
const LOOKUP = /\b(?:lookup|query|q)\( *['"](?:ansible\.builtin\.)?(template|file)['"], *['"]([^'"{}]+)['"] *\)/dg;

function isRemote({ args }: Action): boolean {
  const says = (name: string, word: RegExp): boolean => {
    const value = args.get(name);
    return value !== undefined && !word.test(JSON.stringify(toPlain(value)));
  };
  return says('remote_src', /^"?(?:false|no)"?$/i) || says('copy', /^"?(?:true|yes)"?$/i);
}

/** One name for each item, where the loop is written out and the name reads nothing else. */
export function namesInLoop(node: MapValue, name: StringValue): StringValue[] {
  const loop = loopOf(node);
  if (!loop || !/^(?:loop|with_items|with_list)$/.test(loop.keyword) || loop.value.kind !== 'list') return [name];
  const variable = stringAt(node, 'loop_control', 'loop_var')?.value ?? 'item';
  const reads = [...name.value.matchAll(/\{\{ *(\w+)(?:\.(\w+)|\['(\w+)'\])? *\}\}/g)];
  const [read, ...more] = reads.filter(([, root]) => root === variable);
  if (!read || more.length > 0) return [name];
  const key = read[2] ?? read[3];
  return loop.value.items.map((item) => {
    const part = key === undefined ? stringAt(item) : stringAt(item, key);
    return part ? stringValue(part, name.value.split(read[0]).join(part.value)) : name;
  });
}

function lookedUp(node: MapValue): FileUse[] {
  const uses: FileUse[] = [];
  walk(node, (text, entry) => {
    if (text.kind !== 'string' || text.unsafe || !hasTemplate(text.value)) return;
    for (const { 1: plugin, 2: name = '', indices } of text.value.matchAll(LOOKUP)) {
      const [start, end] = indices?.[2] ?? [0, 0];
      if (parseTemplateValue(text).fault) return;
      const isBranch =
        /\b(?:if|or|and|default|ternary)\b/.test(text.value) ||
        (!node.entries.has(String(entry?.key.value)) && node.entries.has('vars'));
      const need = isBranch ? 'maybe' : 'always';
      const kind = plugin === 'file' ? 'file' : 'template';
      uses.push({ kind, by: 'lookup', need, name: stringValue(spanWithin(text, { start, end }), name) });
    }
  });
  return uses;
}

function sourceOf(node: MapValue, action: Action): FileUse[] {
  const { module: by } = action;
  if (by === 'k8s') {
    const names = listed(action.args.get('template')).length > 0 ? templateSources(action) : [];
    return names
      .flatMap((name) => namesInLoop(node, name))
      .map((name) => ({ kind: 'template', by, name, need: 'always' }));
  }
  const [kind, ...keys] = (Object.hasOwn(SOURCES, by) && SOURCES[by]) || [];
  const written = textArgument(action, ...keys);
  // Arguments that come from a variable may hold `remote_src`.
  const isHidden = valueAt(node, 'args')?.kind === 'string';
  // From a URL, unarchive downloads.
  if (
    !kind ||
    !written ||
    written.value.includes('://') ||
    !OWN_MODULE.test(action.fullName) ||
    isRemote(action) ||
    isHidden
  )
    return [];
  const program = by === 'script' ? /^\s*(?:\{\{.*?\}\}|\S)*/.exec(written.value)?.[0] : undefined;
  const source = program === undefined ? written : stringValue(written, program.trim().replace(/["']/g, ''));
  return namesInLoop(node, source).map((name) => ({ kind, by, name, need: 'always' }));
}

export const fileUsesOf = memoize((task: MapValue): readonly FileUse[] => [
  ...sourceOf(task, actionOf(task)),
  ...lookedUp(task),
]);
