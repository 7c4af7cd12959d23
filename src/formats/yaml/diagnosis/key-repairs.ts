import { isSecretName } from '../../../core/secrets.js';
import { quote } from '../../../core/wording.js';
import type { Line } from './excerpt.js';
import {
  contentAfter,
  contentBefore,
  insertion,
  isDash,
  partsOf,
  type Repair,
  type Repairer,
  type Scene,
} from './repair.js';

const NAME = /^(?:"[^"]*"|'[^']*'|[\p{L}\p{N}_][\p{L}\p{N}_./-]*(?:\[[\w:]+\][\w.-]*)*)/u;
const LONGEST_NAME = 63;

/** A stray line below a secret, or a long one, may be the rest of that secret. */
function called(name: string, line: Line, { excerpt }: Scene): string {
  const above = contentBefore(excerpt, line)
    .map(partsOf)
    .find(({ key }) => key !== undefined);
  const mayBeSecret = name.length > LONGEST_NAME || (isSecretName(above?.key ?? '') && partsOf(line).value === name);
  return mayBeSecret ? 'This key' : quote(name.replace(/^["']|["']$/g, ''));
}

export const missingSpace: Repairer = (line, scene) => {
  const { start, key, value } = partsOf(line);
  if (/^-[^\s-]/.test(line.text.slice(start)))
    return [
      {
        line,
        from: start,
        to: start + 1,
        message: 'This dash has no space after it',
        edits: [insertion(line, start + 1, ' ')],
        fix: 'safe',
      },
    ];
  const name = NAME.exec(line.text.slice(start))?.[0];
  const colon = start + (name?.length ?? 0);
  if (!name || !/^:[^\s]/.test(line.text.slice(colon))) return [];
  // `web1:2222` among hosts lacks its final colon instead, and a URL has no key at all.
  if (key === undefined && value.startsWith(`${name}://`)) return [];
  const message = `The colon after ${called(name, line, scene)} has no space after it`;
  const isHostAndPort =
    /^:\d+$/.test(value.slice(name.length)) && neighbours(line, scene).some((each) => partsOf(each).value === '');
  return [
    {
      line,
      from: start,
      to: colon + 1,
      message,
      edits: [insertion(line, colon + 1, ' ')],
      fix: isHostAndPort ? 'unsafe' : 'safe',
    },
  ];
};

/** The nearest lines above and below that begin in the same column, in the same block. */
function neighbours(line: Line, { excerpt }: Scene): Line[] {
  return [contentBefore(excerpt, line), contentAfter(excerpt, line)]
    .flatMap((lines) => lines.find(({ indent }) => indent <= line.indent) ?? [])
    .filter(({ indent }) => indent === line.indent);
}

export const missingDash: Repairer = (line, scene) => {
  const { start, end, key, value } = partsOf(line);
  const [next] = contentAfter(scene.excerpt, line);
  // A lone word with lines beneath it lacks a colon; a key with a value and lines beneath it began an item.
  const looksLikeItem = value !== '' && (next !== undefined && next.indent > line.indent) === (key !== undefined);
  if (isDash(line) || !looksLikeItem || !neighbours(line, scene).some(isDash)) return [];
  const message = 'This list item has no dash before it';
  return [{ line, from: start, to: end, message, edits: [insertion(line, start, '- ')], fix: 'unsafe' }];
};

export const strayDash: Repairer = (line, scene) => {
  const around = neighbours(line, scene);
  if (!isDash(line) || around.length === 0 || around.some(isDash)) return [];
  const { start, key, end } = partsOf(line);
  const at = { line, from: line.indent, to: start };
  const edits = [{ ...at, text: '' }, ...(key === undefined ? [insertion(line, end, ':')] : [])];
  return [
    {
      ...at,
      message: 'This dash begins a list item among keys, but a block is either a list or a mapping',
      edits,
      fix: 'unsafe',
    },
  ];
};

/** Whether the line stands among an inventory's hosts or groups, which need no value. */
function isAmongNames(line: Line, { excerpt }: Scene): boolean {
  const parent = contentBefore(excerpt, line).find(({ indent }) => indent < line.indent);
  return parent !== undefined && /^(?:hosts|children)$/.test(partsOf(parent).key ?? '');
}

export const missingColon: Repairer = (line, scene) => {
  const { start, key, value, end } = partsOf(line);
  const name = key === undefined ? NAME.exec(value)?.[0] : undefined;
  if (name === undefined) return [];
  const to = start + name.length;
  const rest = value.slice(name.length);
  const repair = (message: string, text: string, width: number, fix: Repair['fix']): Repair[] => [
    { line, from: start, to, message, edits: [{ line, from: to, to: to + width, text }], fix },
  ];
  const subject = called(name, line, scene);
  const noColon = `${subject} has no colon after it`;
  const opensBlock = (contentAfter(scene.excerpt, line)[0]?.indent ?? 0) > start;
  // Elsewhere a lone word may be the value of the key above it, or a key that lost its value.
  if (rest === '') return repair(noColon, ':', 0, opensBlock || isAmongNames(line, scene) ? 'safe' : 'unsafe');
  const sign = /^ *= *|^;(?: +|$)/.exec(rest)?.[0];
  if (sign)
    return repair(
      `${subject} is followed by "${sign.trim()}" where YAML needs a colon`,
      sign === rest ? ':' : ': ',
      sign.length,
      'safe',
    );
  if (/^ +[\w.]+=/.test(rest))
    return repair(
      `${subject} is written as in an INI inventory, but YAML needs a colon and a line for each variable`,
      ':',
      0,
      'none',
    );
  const atEnd: Repair = {
    line,
    from: start,
    to: end,
    message: 'This key has no colon after it',
    edits: [insertion(line, end, ':')],
    fix: 'unsafe',
  };
  if (!rest.startsWith(' ')) return [atEnd];
  return [
    ...repair(noColon, ':', 0, /^ +(?:\S+|["'[{].*)$/.test(rest) ? 'safe' : 'unsafe'),
    ...(opensBlock ? [atEnd] : []),
  ];
};
