import type { Span } from '../../core/source-file.js';
import { wordAt, type Suggestions } from '../../repo/names.js';
import type { Db } from '../../workspace/query.js';
import { isInventoryVariablesPath, isYamlPath, startsAsList } from '../playbooks/files.js';
import { detailsOf } from '../resolved.js';
import { inventoriesAround } from './inventory.js';
import { runPaths, variableNames } from './variables.js';

// A line that is being typed seldom parses, so its text decides what belongs at the cursor.

type Kind = 'variable' | 'group' | 'host';
/** The first pattern that matches the text before the cursor wins. */
type Contexts = readonly (readonly [RegExp, ...Kind[]])[];

const LONGEST_CONTEXT = 500;
const OPEN_EXPRESSION = /\{[{%](?:(?![}%]\})[^])*$/;
const CONDITION = /^(?:when|that|until|failed_when|changed_when|var)$/;

const IN_EXPRESSION: Contexts = [
  [/\bgroups(?:\[\s*['"][\w.-]*|\.\w*)$/, 'group'],
  [/\bhostvars(?:\[\s*['"][\w.-]*|\.\w*)$/, 'host'],
  [/\bhostvars\[.*\](?:\.|\[\s*['"])\w*$/, 'variable'],
  // A filter, a test, a key or a text.
  [/(?:\|\s*|\bis\s+(?:not\s+)?|\.|(?<!(?:^\s*-|:)\s+)['"])\w*$/],
  [/$/, 'variable'],
];
const IN_TASKS: Contexts = [
  [/^[\s-]*hosts:\s/, 'group', 'host'],
  [/^[\s-]*delegate_to:\s/, 'host'],
];
/** Each is tried on the section's header, a line feed, and the line. */
const IN_INI: Contexts = [
  [/\n\s*\[[\w.-]*$|:children\]\n\s*[\w.-]*$/, 'group'],
  [/:vars\]\n\s*\w*$/, 'variable'],
  [/:(?:vars|children)\]\n/],
  [/\n\s*[\w.-]*$/, 'host'],
  [/\s\w*$/, 'variable'],
];
const UNDER_KEY = new Map<string, Kind[]>([
  ['children', ['group']],
  ['hosts', ['host']],
  ['vars', ['variable']],
]);

function kindsIn(contexts: Contexts, text: string): Kind[] {
  const [, ...kinds] = contexts.find(([pattern]) => pattern.test(text)) ?? [];
  return kinds;
}

/** The key of the YAML mapping or list that holds the line. */
function parentKey(earlier: readonly string[], line: string): string {
  const depthOf = (text: string): number => /^[\s-]*/.exec(text)?.[0].length ?? 0;
  const parent = earlier.findLast((text) => /^\s*[^\s#]/.test(text) && depthOf(text) < depthOf(line));
  return /([\w.-]+):\s*(?:[>|]-?\s*)?$/.exec(parent ?? '')?.[1] ?? '';
}

function kindsAt(db: Db, { file, start }: Span, isInventory: boolean): readonly Kind[] {
  const { path, text } = file;
  const isTemplate = /\.(?:j2|jinja2?)$/.test(path);
  if (!isInventory && !isTemplate && !db.get(runPaths).has(path)) return [];
  const earlier = text.slice(0, start).split(/\r?\n/);
  const line = (earlier.pop() ?? '').slice(-LONGEST_CONTEXT);
  const isGroupTest = /^[\w.-]*['"]\s+(?:not\s+)?in\s+group_names/.test(text.slice(start, start + LONGEST_CONTEXT));
  if (isGroupTest && /['"][\w.-]*$/.test(line)) return ['group'];
  if (OPEN_EXPRESSION.test(text.slice(Math.max(start - LONGEST_CONTEXT, 0), start)))
    return kindsIn(IN_EXPRESSION, line);
  if (isTemplate || /(?:^|\s)[#;]/.test(line)) return [];
  const header = earlier.findLast((each) => /^\s*\[/.test(each))?.trim() ?? '';
  if (isInventory && !isYamlPath(path)) return kindsIn(IN_INI, `${header}\n${line}`);

  const [key, parent] = [/^[\s-]*([\w.]+):\s/.exec(line)?.[1], parentKey(earlier, line)];
  if (startsAsList(file)) {
    if (CONDITION.test(key ?? parent)) return kindsIn(IN_EXPRESSION, line);
    if (key !== undefined || parent === 'hosts') return kindsIn(IN_TASKS, key === undefined ? 'hosts: ' : line);
  }
  const isVariables = isInventoryVariablesPath(path) || /(?:^|\/)(?:vars|defaults)\//.test(path);
  if (isVariables) return /^\w*$/.test(line) ? ['variable'] : [];
  return (key === undefined && UNDER_KEY.get(parent)) || [];
}

export function suggestions(db: Db, cursor: Span): Suggestions[] {
  const { path } = cursor.file;
  const around = inventoriesAround(db, path);
  const isInventory = around.some((each) => detailsOf(each).ingredients.sources.some(({ file }) => file.path === path));
  const namesOf: Record<Kind, () => string[]> = {
    variable: () => variableNames(db),
    group: () => around.flatMap(({ groups }) => [...groups.keys()]),
    host: () => around.flatMap(({ hosts }) => [...hosts.keys()]),
  };
  const identifier = wordAt(cursor, /\w/);
  const isMember = /\b(?:groups|hostvars)\.$/.test(cursor.file.text.slice(0, identifier.start).slice(-10));
  return kindsAt(db, cursor, isInventory).map((kind) => ({
    kind,
    at: kind === 'variable' || isMember ? identifier : wordAt(cursor, /[\w.-]/),
    names: [...new Set(namesOf[kind]())].filter((name) => !isMember || /^\w+$/.test(name)),
  }));
}
