import { compareText, groupBy, memoize } from '../../core/collections.js';
import { valueAt, walk, type StringValue, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { freeNames, hasTemplate, parseTemplateValue, spanWithin } from '../../formats/jinja/index.js';
import type { Db } from '../../workspace/query.js';
import { ansibleRelease, detailsOf, shareBefore, type Definition, type Inventory } from '../index.js';
import { playbookIndex, type PlaybookIndex } from '../playbooks/index.js';
import { CORE_2_19 } from '../release/index.js';
import { isTemplated, overrunsOf, Resolver, type Reference } from '../templating/index.js';
import { brokenTemplates, referenceCycles, unjudgedWork, type ReferenceCycle } from './model.js';

const templatesIn = memoize((root: Value): StringValue[] => {
  const texts: StringValue[] = [];
  walk(root, (value) => {
    if (value.kind === 'string' && !value.unsafe && hasTemplate(value.value)) texts.push(value);
  });
  return texts;
});

const namesReadBy = memoize((value: Value) =>
  templatesIn(value).flatMap((text) => [...freeNames(parseTemplateValue(text))]),
);

/** The variables from which references lead on forever, if any host has the definitions that close the loop. */
function suspects(templated: ReadonlyMap<string, readonly Definition[]>): string[] {
  const edges = [...templated].flatMap(([from, definitions]) =>
    [...new Set(definitions.flatMap(({ value }) => namesReadBy(value)))]
      .filter((to) => templated.has(to))
      .map((to) => ({ from, to })),
  );
  const [leaving, entering] = [groupBy(edges, ({ from }) => from), groupBy(edges, ({ to }) => to)];
  const open = new Map([...leaving].map(([name, { length }]) => [name, length]));
  const settled = [...templated.keys()].filter((name) => !open.has(name));
  for (const name of settled)
    for (const { from } of entering.get(name) ?? []) {
      const left = (open.get(from) ?? 0) - 1;
      if (left > 0) open.set(from, left);
      else if (open.delete(from)) settled.push(from);
    }
  return [...open.keys()];
}

function isSetAboveInventory(index: PlaybookIndex, name: string): boolean {
  return (
    index.isPassedAsExtra(name) ||
    index.plays.some(({ vars }) => vars.some(({ entries }) => entries.has(name))) ||
    index.looseFilesDefining(name).some((path) => index.mayLoad(path))
  );
}

function cycleOf(
  references: readonly Reference[],
  wholeValues: ReadonlySet<Value>,
  index: PlaybookIndex,
): ReferenceCycle {
  const links = references.map(({ name = '', text }) => ({ name, at: text }));
  // The same cycle is met from each of its members.
  const [first] = links.toSorted((left, right) => compareText(left.name, right.name) || left.at.start - right.at.start);
  const start = links.findIndex((link) => link === first);
  return {
    links: [...links.slice(start), ...links.slice(0, start)],
    throughCollection: references.some(({ text }) => !wholeValues.has(text)),
    isBeaten: links.some(({ name }) => isSetAboveInventory(index, name)),
  };
}

/** From 2.19 the parts of a mapping are evaluated one by one, so a loop that only asks for other keys is none. */
function readsOnlyOtherKeys(references: readonly Reference[], wholeValues: ReadonlySet<Value>): boolean {
  const keys = new Map<Value, string>();
  for (const whole of wholeValues)
    walk(whole, (part, entry) => {
      if (entry) keys.set(part, String(entry.key.value));
    });
  return references.some(({ name = '', text }, index) => {
    const key = keys.get(text);
    const reader = references.at(index - 1)?.text.value ?? '';
    const uses = reader.split(name).slice(1);
    return key !== undefined && !reader.includes(key) && uses.every((after) => /^(?:\.\w+\b(?!\()|\[['"])/.test(after));
  });
}

function findCycles(db: Db, inventory: Inventory, templated: readonly Definition[]): void {
  const names = suspects(groupBy(templated, (definition) => definition.name));
  if (names.length === 0) return;
  const index = db.get(playbookIndex);
  const resolver = new Resolver(inventory, {
    winner: (_, definition) => definition?.value,
    isSetAtRunTime: (name) => index.assignmentsOf(name).some(({ kind }) => kind !== 'default'),
  });
  for (const host of inventory.hosts.values()) {
    if (inventory.hasHiddenVariables(host)) continue;
    for (const name of names) {
      const value = inventory.variable(host, name)?.value;
      if (value) resolver.value(host, value, name);
    }
  }
  const wholeValues = new Set(templated.map(({ value }) => value));
  const cycles = groupBy(resolver.cycles, ([first]) => first?.text);
  const isLazy = shareBefore(ansibleRelease(db, inventory.path), CORE_2_19) === 'none';
  for (const [references] of cycles.values())
    if (!isLazy || !readsOnlyOtherKeys(references, wholeValues))
      db.note(referenceCycles, cycleOf(references, wholeValues, index));
}

function isBeatenByDeclaration(inventory: Inventory, name: string, value: Value): boolean {
  const extra = detailsOf(inventory).ingredients.extraVars.findLast(({ entries }) => entries.has(name));
  return extra !== undefined && valueAt(extra, name) !== value;
}

/** Has the variables reported that a limit keeps from being evaluated. */
export function watchLimits(db: Db, inventory: Inventory): void {
  db.note(unjudgedWork, () =>
    [...overrunsOf(inventory).values()].map(({ at, name, limit }) => ({
      at,
      limit,
      what: name === undefined ? 'this value' : quote(name),
    })),
  );
}

/** Finds the templates in an inventory's variables that Ansible could not evaluate. */
export function examineVariables(db: Db, inventory: Inventory): void {
  if (inventory.rejected) return;
  watchLimits(db, inventory);
  const templated: Definition[] = [];
  for (const definition of detailsOf(inventory).allDefinitions())
    if (isTemplated(definition.value)) templated.push(definition);

  for (const [value, [{ name }]] of groupBy(templated, (definition) => definition.value))
    for (const text of templatesIn(value)) {
      const { fault } = parseTemplateValue(text);
      if (!fault || fault.kind === 'unsupported') continue;
      const index = db.get(playbookIndex);
      const isRead = name.startsWith('ansible_') || index.readsOf(name).length > 0;
      const isBeaten = index.isPassedAsExtra(name) || isBeatenByDeclaration(inventory, name, value);
      db.note(brokenTemplates, { fault, at: spanWithin(text, fault), variable: name, isRead, isBeaten });
    }
  findCycles(db, inventory, templated);
}
