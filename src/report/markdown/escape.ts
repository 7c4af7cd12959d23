import { visible } from '../plain.js';

// GitHub finds mentions, references and links after it has undone backslash escapes. Only code is left alone.

/** Letters and digits with ordinary punctuation between them. */
const HARMLESS_WORD = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}'’/.,-]*$/u;
/** What GitHub would link although it looks harmless: a site, an issue, a commit. */
const LINKED_WORD = /www\.|gh-\d|[\da-f]{7}/i;
const OPENING = new Set('("');
const CLOSING = new Set(').,;:?!"');
const QUOTED_OR_WORD = /(\(?)"([^"]+)"([).,;:?!]{0,3})(?= |$)|[^ ]+/g;

function fenceFor(text: string, shortest: number): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length), 0);
  return '`'.repeat(Math.max(longestRun + 1, shortest));
}

export function code(raw: string): string {
  const text = visible(raw) || ' ';
  const fence = fenceFor(text, 1);
  const pad = /^[` ]|[` ]$/.test(text) && text.trim() !== '' ? ' ' : '';
  return `${fence}${pad}${text}${pad}${fence}`;
}

export function codeBlock(language: string, lines: readonly string[]): string {
  const fence = fenceFor(lines.join('\n'), 3);
  return [`${fence}${language}`, ...lines, fence].join('\n');
}

/** A bar would end the cell even inside code, so a look-alike stands in for it. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '∣')).join(' | ')} |`;
}

/** A sentence that may hold text from the repository. What is quoted, and any word that could mean something, is set as code. */
export function prose(text: string): string {
  return visible(text)
    .trim()
    .replace(QUOTED_OR_WORD, (whole, before: string, quoted: string | undefined, after: string) =>
      quoted === undefined ? word(whole) : before + code(quoted) + after,
    );
}

function word(whole: string): string {
  let [start, end] = [0, whole.length];
  while (start < end && OPENING.has(whole.charAt(start))) start += 1;
  while (start < end && CLOSING.has(whole.charAt(end - 1))) end -= 1;
  const core = whole.slice(start, end);
  const harmless = core === '' || (HARMLESS_WORD.test(core) && !LINKED_WORD.test(core));
  return harmless ? whole : whole.slice(0, start) + code(core) + whole.slice(end);
}

/** `label` is Markdown already. Anything but a plain web address gives no link. */
export function link(label: string, url: string | undefined): string {
  return url !== undefined && /^https?:\/\/[^\s<>()`\\]+$/.test(url) ? `[${label}](${url})` : label;
}
