import { folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { LONGEST_EXPANSION, readCommands } from './commands.js';
import type { Invocation } from './invocation.js';
import { absolute } from './paths.js';
import type { Host } from './tokens.js';

/** How a Makefile or a justfile is written. */
export interface RecipeFormat {
  readonly host: Host;
  /** A variable's name, and its value. */
  readonly assignment: RegExp;
  /** A recipe's lines. */
  readonly recipe: RegExp;
  /** The variable that holds the file's own folder. */
  readonly ownFolder: string;
}

export const MAKE: RecipeFormat = {
  host: { expansion: /\$\(((?:[^()\n]|\([^()\n]*\)){1,200})\)|\$\{(\w+)\}|\$([@<^*\w])/y, doublesDollars: true },
  assignment: /^(?:export +)?(\w+) *[:?]{0,2}= *([^#\r\n]*)/gm,
  recipe: /(?<!\\\r?\n)^(?:\t(?:.*\\\r?\n)*.*(?:\r?\n|$))+/gm,
  ownFolder: 'CURDIR',
};

export const JUST: RecipeFormat = {
  host: { expansion: /\{\{([^{}\n]{1,200})\}\}/y },
  assignment: /^(?:export +)?([\w-]+) *:= *["']([^"'\r\n]*)["'][ \t]*$/gm,
  recipe: /^(?:[ \t]+\S.*(?:(?:\r?\n)+|$))+/gm,
  ownFolder: 'justfile_directory()',
};

/** The marks that silence a line or let it fail, and then the line with its continuations. */
const LINE = /^([ \t]*[@+-]*)((?:.*\\\r?\n)*.+)/gm;

export function readRecipes(file: SourceFile, format: RecipeFormat): Invocation[] {
  const folder = folderOf(file.path);
  const variables = new Map([[format.ownFolder, absolute(folder)]]);
  for (const [, name = '', written = ''] of file.text.matchAll(format.assignment)) {
    const value = written.trim().replace(/\$[({](\w+)[)}]/g, (whole, other: string) => variables.get(other) ?? whole);
    if (value.includes('$') || value.length > LONGEST_EXPANSION) variables.delete(name);
    else variables.set(name, value);
  }
  const read = (start: number, length: number): Invocation[] =>
    readCommands(file.span(start, start + length), { cwd: [folder], variables, host: format.host });
  // Otherwise each line has a shell of its own.
  const isOneShell = /^\.ONESHELL:/m.test(file.text);
  return [...file.text.matchAll(format.recipe)].flatMap(({ 0: recipe, index }) => {
    const lines = [...recipe.matchAll(LINE)];
    const marks = lines[0]?.[1]?.length ?? 0;
    if (isOneShell || recipe.startsWith('#!', marks)) return read(index + marks, recipe.length - marks);
    return lines.flatMap(({ 1: lead = '', 2: line = '', index: at }) => read(index + at + lead.length, line.length));
  });
}
