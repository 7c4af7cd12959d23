import { count, listOf } from '../core/wording.js';
import type { Origin } from '../engine/explain/explainer.js';
import type { Outcome } from '../engine/explain/explanation.js';
import { meaningsOf, writtenValuesOf, type Meaning } from '../engine/explain/names.js';
import type { Mention } from '../repo/names.js';
import { code } from '../report/markdown/escape.js';
import { truncate } from '../report/plain.js';
import type { Db } from '../workspace/query.js';

// All text from the repository is set as code, where it can be no link, image or markup.

const MOST_NAMES = 30;
const MOST_ITEMS = 8;
const LONGEST_VALUE = 300;

const names = (all: readonly string[], most?: number): string => listOf(all.map(code), 'and', most);
const shown = (value: string): string => code(truncate(value, LONGEST_VALUE));

function where({ file, line = 1, place }: Origin): string {
  return file === undefined ? `from ${code(place)}` : `at ${code(`${file}:${line}`)}`;
}

function firstOf<T>(items: readonly T[], linesOf: (item: T) => string[], noun: string, plural?: string): string[] {
  const rest = items.length - MOST_ITEMS;
  const more = rest > 0 ? ['', `And ${count(rest, noun, plural)} more.`] : [];
  return [...items.slice(0, MOST_ITEMS).flatMap(linesOf), ...more];
}

function outcomeLines({ set, evaluated, hosts, overrides, inPlays = [] }: Outcome): string[] {
  const absent = inPlays.length > 0 ? 'Not in the inventory' : 'Not set';
  return [
    set ? `- ${shown(set.value)} on ${names(hosts)}, set ${where(set)}` : `- ${absent} for ${names(hosts)}`,
    ...(evaluated === undefined ? [] : [`  - evaluates to ${shown(evaluated)}`]),
    ...overrides.map(
      (beaten) =>
        `  - ${beaten.merged ? 'merged over' : 'beats'} ${shown(beaten.value)} ${where(beaten)}: ${code(beaten.because)}`,
    ),
    ...inPlays.map((each) => `  - ${shown(each.value)} in ${names(each.playbooks)}, set ${where(each)}`),
  ];
}

function meaningLines({ kind }: Mention, meaning: Meaning): string[] {
  const { inventory, members = [], outcomes, hostsKnown, unreadable = [] } = meaning;
  const heading = `In ${code(inventory)}:`;
  if (outcomes) {
    const doubt = unreadable.length > 0 ? ['', `${names(unreadable)} cannot be read, and may override this.`] : [];
    return ['', heading, '', ...firstOf(outcomes, outcomeLines, 'value'), ...doubt];
  }
  const listed = members.length > 0 ? `, ${names(members, MOST_NAMES)}` : '';
  const amount = count(members.length, kind === 'group' ? 'host' : 'group');
  return ['', `${heading} ${amount}${listed}${hostsKnown ? '' : '; the run may add more'}`];
}

/** Markdown on a variable, a group or a host. */
export function hoverText(db: Db, mention: Mention): string | undefined {
  const { kind, key } = mention;
  const meanings = meaningsOf(db, mention);
  const written = kind === 'variable' && meanings.length === 0 ? writtenValuesOf(db, key) : [];
  const lines = [
    ...firstOf(meanings, (each) => meaningLines(mention, each), 'inventory', 'inventories'),
    ...firstOf(written, ({ value, file, line }) => ['', `${shown(value)}, set at ${code(`${file}:${line}`)}`], 'value'),
  ];
  return lines.length > 0 ? [`${kind} ${code(key)}`, ...lines].join('\n') : undefined;
}
