import { quote } from '../../core/wording.js';
import type { SourceFile } from '../../core/source-file.js';
import { heredocsIn, type Heredoc } from '../heredocs.js';
import type { Problem } from '../problem.js';

const FIRST_CONTENT = /^[ \t]*[^\s#].*/m;
const WRITING_COMMAND = /^\s*(?:\S{0,80}[$#] )?(?:sudo )?(?:cat|tee|kubectl|oc|k3s|k0s|microk8s)\s/;

/** The heredocs of a file that was saved with the shell command that should have written it. */
export function heredocWrappersIn({ text }: SourceFile): Heredoc[] {
  const firstLine = FIRST_CONTENT.exec(text)?.[0] ?? '';
  return firstLine.includes('<<') && WRITING_COMMAND.test(firstLine) && !/^[^<]*: /.test(firstLine)
    ? heredocsIn(text)
    : [];
}

export function wrapperProblem(file: SourceFile, heredoc: Heredoc, isOnlyOne: boolean): Problem {
  const { commandStart, command, bodyStart, bodyEnd, end, delimiter, expands } = heredoc;
  const edits = [file.span(commandStart, bodyStart), file.span(bodyEnd, end)].map((at) => ({ at, text: '' }));
  const isAllThereIs = !FIRST_CONTENT.test(file.text.slice(end));
  const shellWouldChangeIt = heredoc.stripsTabs || (expands && /[$`\\]/.test(file.text.slice(bodyStart, bodyEnd)));
  return {
    kind: 'heredoc',
    at: file.span(commandStart, commandStart + command.length),
    message:
      'This line is a shell command, not YAML: the file was saved with the heredoc wrapper that was meant to write it',
    help: `The file cannot be applied or loaded as it is. Remove this line and the closing ${quote(delimiter)} line.`,
    fix: isOnlyOne ? { safe: isAllThereIs && !shellWouldChangeIt, edits } : undefined,
  };
}
