import { groupBy, memoize } from '../core/collections.js';
import { childOf, folderOf, nameOf } from '../core/paths.js';
import { traceToFile } from '../core/source-file.js';
import { invocationsIn, pathsOf, type Invocation, type Word } from '../formats/shell/index.js';
import { invocationsOf } from '../repo/commands.js';
import { STREAM_EDITORS, streamEditOf } from '../formats/shell/sed.js';
import { defineQuery, type Db } from '../workspace/query.js';
import type { Detection } from './detection.js';

/** A command that replaces some text of a file with a value that it computes, so that the installer never sees that text. */
export interface ScriptEdit {
  readonly file: string;
  readonly text: string;
  readonly by: { readonly program: string; readonly file: string; readonly line: number };
}

/** A shorter text is part of too many values. */
const SHORTEST_TEXT = 5;
const LONGEST_LINE = 1000;
const LOOKS_LIKE_PLACEHOLDER = /[A-Z]{3}|__|[<{%@$]|[xX]\.[xX]/;

/** The files that a word names, in the first folder that has any. A `*` in the last part of it is expanded. */
function filesNamed(word: Word, { cwd }: Invocation, db: Db): string[] {
  const byFolder = pathsOf(word, cwd).map((path) => {
    const [folder, [prefix = '', suffix]] = [folderOf(path), nameOf(path).split('*')];
    const matches = (name: string): boolean => name.startsWith(prefix) && name.endsWith(suffix ?? '');
    const names = suffix === undefined ? [prefix] : db.list(folder).filter(matches);
    return names.flatMap((name) => db.realPath(childOf(folder, name)) ?? []);
  });
  return byFolder.find(({ length }) => length > 0) ?? [];
}

/** A script may edit its neighbour where that has been installed, as in `/opt/cluster.yml`. */
function installedFrom({ text, isKnown }: Word, script: string, db: Db): string[] {
  const neighbour = childOf(folderOf(script), nameOf(text));
  return isKnown && text.startsWith('/') && db.kind(neighbour) === 'file' ? [neighbour] : [];
}

const readersIn = memoize((commands: readonly Invocation[]) => groupBy(commands, ({ pipedFrom }) => pipedFrom));
const movesIn = memoize((commands: readonly Invocation[]) =>
  groupBy(commands, ({ program, argv }) => (/^(?:mv|cp)$/.test(program) ? argv.at(-2)?.text : undefined)),
);

/** What becomes of the output of a command that does not edit in place. */
function fateOfOutput(command: Invocation, input: Word, db: Db): 'used' | 'copied' | 'lost' {
  const script = db.read(command.at.file.path);
  const commands = script ? invocationsIn(script) : [];
  let last = command;
  for (let next; (next = readersIn(commands).get(last)?.[0]);) last = next;
  if (/^(?:kubectl|oc|sponge)$/.test(last.program)) return 'used';
  const output = last.redirections.find(({ operator }) => /^1?>[>|]?$/.test(operator))?.target.text;
  if (output === undefined || output === '/dev/null') return last === command || output ? 'lost' : 'copied';
  const moves = movesIn(commands).get(output) ?? [];
  return moves.some(({ argv }) => argv.at(-1)?.text === input.text) ? 'used' : 'copied';
}

function editsBy(command: Invocation, db: Db): ScriptEdit[] {
  const { replaced, inputs, isInPlace } = streamEditOf(command);
  const { file: script, start } = traceToFile(command.at).span;
  const by = { program: command.program, file: script.path, line: script.position(start).line };
  return inputs.flatMap((input) => {
    const fate = isInPlace ? 'used' : fateOfOutput(command, input, db);
    // Where only a copy is edited, the file itself may be used as it is, unless it plainly is a template.
    const counts = (text: string): boolean =>
      fate === 'used' || (fate === 'copied' && LOOKS_LIKE_PLACEHOLDER.test(text));
    const texts = replaced.filter((text) => text.length >= SHORTEST_TEXT && counts(text));
    const named = filesNamed(input, command, db);
    if (named.length > 0) return named.flatMap((file) => texts.map((text) => ({ file, text, by })));
    const tokens = texts.filter((text) => LOOKS_LIKE_PLACEHOLDER.test(text));
    return installedFrom(input, script.path, db).flatMap((file) => tokens.map((text) => ({ file, text, by })));
  });
}

const editsByFile = defineQuery('edits by scripts', (db) => {
  const commands = invocationsOf(db, STREAM_EDITORS);
  return groupBy(
    commands.flatMap((command) => editsBy(command, db)),
    ({ file }) => file,
  );
});

/** Whether a revision makes the same edit, from whichever script. */
export function makesEdit(db: Db, { file, text }: ScriptEdit): boolean {
  return (db.get(editsByFile).get(file) ?? []).some((edit) => edit.text === text);
}

/** The edits that replace the text which a built-in rule's finding is about, or rests on. */
export function editsUnder({ finding, source, isBuiltIn }: Detection, db: Db): ScriptEdit[] {
  if (!isBuiltIn || finding.line !== finding.endLine) return [];
  const editsOf = (file: string): readonly ScriptEdit[] => db.get(editsByFile).get(file) ?? [];
  const line = source.lineText(finding.line);
  const [start, end] = [finding.column - 1, finding.endColumn - 1];
  const own = editsOf(finding.file).filter(({ text }) =>
    line.slice(Math.max(start - text.length + 1, 0), end + text.length - 1).includes(text),
  );
  const related = finding.related.flatMap((place) =>
    editsOf(place.file).filter(({ text }) => db.read(place.file)?.lineText(place.line).includes(text)),
  );
  return line.length <= LONGEST_LINE ? [...own, ...related] : [];
}
