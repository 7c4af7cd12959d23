import { PASTED_CHARACTER, pastedCharacterName, plainCharacter } from '../../characters.js';
import type { Line, LineEdit } from './excerpt.js';
import type { Repair, Repairer } from './repair.js';

function wholeLine(line: Line, message: string, fix: Repair['fix'], lines: readonly Line[] = [line]): Repair {
  const edits = lines.map((each) => ({ line: each, from: 0, to: each.text.length, text: '' }));
  return { line, from: line.indent, to: line.text.length, message, edits, fix };
}

const CONFLICT = /^(?:<{7}|={7}|>{7})(?: |$)/;
const STATEMENT = /^\s*(?:\{%|\{#|%\{|\{\{-? *(?:if|else|end|range|with|include|toYaml)\b)/;

/** Lines that belong to another language. */
export const foreignLine: Repairer = (line, { excerpt }) => {
  const like = (pattern: RegExp): Line[] => excerpt.lines.filter(({ text }) => pattern.test(text));
  if (CONFLICT.test(line.text))
    return [wholeLine(line, 'A merge conflict marker was left in the file', 'none', like(CONFLICT))];
  if (STATEMENT.test(line.text))
    return [
      wholeLine(
        line,
        'This template statement is not YAML, and nothing renders the file before it is read',
        'none',
        like(STATEMENT),
      ),
    ];
  if (/^EO[FT]\s*$/.test(line.text))
    return [wholeLine(line, 'The closing line of a shell heredoc was left in the file', 'safe')];
  if (line.text.startsWith('```'))
    return [wholeLine(line, 'A Markdown code fence was left in the file', 'safe', like(/^```/))];
  if (/^\[[\w.-]+(?::\w+)?\]\s*$/.test(line.text))
    return [
      wholeLine(
        line,
        'This is an INI section header, but the file is read as YAML',
        'none',
        excerpt.lines.slice(line.index),
      ),
    ];
  const comment = /^( *)(\/\/|;)/.exec(line.text);
  if (!comment) return [];
  const [from, to] = [line.indent, comment[0].length];
  const message = `A YAML comment begins with "#", not "${comment[2] ?? ''}"`;
  return [{ line, from, to, message, edits: [{ line, from, to, text: '#' }], fix: 'safe' }];
};

function plainEdits(line: Line, chosen: (character: string) => boolean): LineEdit[] {
  return [...line.text.matchAll(new RegExp(PASTED_CHARACTER, 'g'))]
    .filter(([character]) => chosen(character))
    .map(({ 0: character, index }) => ({ line, from: index, to: index + 1, text: plainCharacter(character) }));
}

/** One kind of look-alike at a time, so that a dash in a comment is left alone when a space is at fault. */
export const pastedCharacter: Repairer = (line) => {
  const found = [...line.text.matchAll(new RegExp(PASTED_CHARACTER, 'g'))];
  return [...new Set(found.map(([character]) => plainCharacter(character)))].map((plain): Repair => {
    const edits = plainEdits(line, (character) => plainCharacter(character) === plain).map((edit) =>
      plain === ':' && /\S/.test(line.text.charAt(edit.to)) ? { ...edit, text: ': ' } : edit,
    );
    const { from, to } = edits[0] ?? { from: 0, to: 0 };
    const needed = plain === '' ? 'nothing' : plain === ' ' ? 'an ordinary space' : `a plain ${plain}`;
    const message = `This line has ${pastedCharacterName(line.text.charAt(from)) ?? ''} where YAML needs ${needed}`;
    return { line, from, to, message, edits, fix: 'safe' };
  });
};

export const tabAfterDash: Repairer = (line) => {
  const [from, to] = [line.indent + 1, /^ *-\t[ \t]*/.exec(line.text)?.[0].length];
  const message = 'A tab follows this dash, where YAML needs a space';
  return to === undefined ? [] : [{ line, from, to, message, edits: [{ line, from, to, text: ' ' }], fix: 'safe' }];
};
