import type { Dialect } from '../dialects.js';
import { contentBefore, isDash, partsOf, type Repair, type Scene } from './repair.js';

/** An editor or a mail program breaks a line at a space, or inside a word of about this length. */
const LONG_WORD = 32;
const VARIABLE_NAME = /^[a-z]+(?:_[a-z\d]+)+(?![\w.-])/;

/** Whether the line may be the rest of the text above it, which a fix would cut short. */
function mayBeWrapped({ line }: Repair, { excerpt }: Scene): boolean {
  const [previous] = contentBefore(excerpt, line);
  const own = partsOf(line);
  if (!previous || own.key !== undefined || isDash(line) || /^(?:EO[FT]|```\w*)$/.test(own.value)) return false;
  const { key, value } = partsOf(previous);
  if (value === '' || /^["'[{]|,$/.test(value) || /^["'[{]/.test(own.value)) return false;
  if (key === undefined && !isDash(previous)) return true;
  const looksLikeKey = VARIABLE_NAME.test(own.value) && !value.includes('=');
  return !looksLikeKey && (/^[|>]|\s/.test(value) || value.length >= LONG_WORD);
}

/** Only Ansible fills in `{{ }}` after reading. For other tools, quotes would make it text. */
function hidesTemplate({ line, edits }: Repair, dialect: Dialect): boolean {
  return dialect !== 'ansible' && /\{[{%]/.test(line.text) && edits.some(({ text }) => /["']/.test(text));
}

/** Whether the text has a second reading, although this repair makes it parse. */
export function hasAnotherReading(repair: Repair, scene: Scene, dialect: Dialect): boolean {
  return mayBeWrapped(repair, scene) || hidesTemplate(repair, dialect);
}
