import type { Encoding } from '../core/encoding.js';
import type { SourceFile } from '../core/source-file.js';
import type { Problem } from './problem.js';

/** Characters that wikis and word processors put in place of plain ones, and that look the same in an editor. */
const PASTED: readonly { readonly pattern: RegExp; readonly name: string; readonly plain: string }[] = [
  { pattern: /[\u00a0\u2007\u202f]/, name: 'a non-breaking space', plain: ' ' },
  { pattern: /[\u2000-\u200a\u3000]/, name: 'a typographic space', plain: ' ' },
  { pattern: /[\u200b\u2060\ufeff]/, name: 'an invisible character', plain: '' },
  { pattern: /[\u201c-\u201e]/, name: 'a curly quote', plain: '"' },
  { pattern: /[\u2018\u2019]/, name: 'a curly quote', plain: "'" },
  { pattern: /[\u2013\u2014]/, name: 'a typographic dash', plain: '-' },
  { pattern: /\uff1a/, name: 'a full-width colon', plain: ':' },
];

export const PASTED_CHARACTER =
  /[\u00a0\u2000-\u200b\u2013\u2014\u2018\u2019\u201c-\u201e\u202f\u2060\u3000\ufeff\uff1a]/;

export function codePointName(character: string): string {
  return `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Such as "a curly quote (U+201C)". */
export function pastedCharacterName(character: string): string | undefined {
  const name = PASTED.find(({ pattern }) => pattern.test(character))?.name;
  return name && `${name} (${codePointName(character)})`;
}

/** The character that a pasted one stands for. */
export function plainCharacter(character: string): string {
  return PASTED.find(({ pattern }) => pattern.test(character))?.plain ?? character;
}

const UTF_16 = 'This file is saved as UTF-16, as Windows PowerShell writes it';
const ENCODINGS: Record<Encoding, string> = {
  'utf-8': 'This file is saved as UTF-8',
  'utf-8-bom': 'This file begins with a byte order mark',
  'utf-16le': UTF_16,
  'utf-16be': UTF_16,
  latin1: 'This file is not valid UTF-8: it seems to be saved as Latin-1 or Windows-1252',
};

/** The first character whose bytes, kept one to a character, are no UTF-8 sequence. */
const FIRST_STRAY_BYTE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|([\x80-\xff])/g;

function firstStrayByte(text: string): number {
  for (const found of text.matchAll(FIRST_STRAY_BYTE)) if (found[1]) return found.index;
  return 0;
}

/** Says so if `reader` cannot read the file in the form in which it was saved. */
export function encodingProblem(file: SourceFile, accepted: readonly Encoding[], reader: string): Problem | undefined {
  if (accepted.includes(file.encoding)) return undefined;
  const start = file.encoding === 'latin1' ? firstStrayByte(file.text) : 0;
  return {
    kind: 'encoding',
    at: file.span(start, Math.min(start + 1, file.text.length)),
    message: ENCODINGS[file.encoding],
    help: `${reader} would reject the whole file. Save it as UTF-8, without a byte order mark.`,
  };
}
