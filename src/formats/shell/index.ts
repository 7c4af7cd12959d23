import { memoize } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { readCommands } from './commands.js';
import type { Invocation } from './invocation.js';
import { absolute } from './paths.js';
import { JUST, MAKE, readRecipes } from './recipes.js';
import { readGitlabPipeline, readTaskfile, readWorkflow } from './steps.js';

export { readCommands } from './commands.js';
export { isSpeltOut, maskedText, ROOT, wordFrom, type Invocation, type Word } from './invocation.js';
export { heredocDocument } from './heredoc.js';
export { pathsOf } from './paths.js';

type Reader = (file: SourceFile) => Invocation[];

const SHEBANG = /^#!.*\b(?:ba|da|k|z)?sh\b/;
/** A string in which Jenkins or Vagrant is given a script. */
const QUOTED_SCRIPT =
  /\bsh\s*\(?\s*(?:script:\s*)?('''|"""|'|")([^]*?)(?<!\\)\1|<<[-~]['"]?([A-Z]+)['"]?\r?\n((?:(?!<<[-~])[^])*?)^[ \t]*\3$/dgm;

function readShellScript(file: SourceFile): Invocation[] {
  const variables = new Map(['0', 'BASH_SOURCE'].map((name) => [name, absolute(file.path)]));
  return readCommands(file.span(0, file.text.length), { cwd: [...new Set([folderOf(file.path), ''])], variables });
}

function readQuotedScripts(file: SourceFile): Invocation[] {
  return [...file.text.matchAll(QUOTED_SCRIPT)].flatMap(({ index, indices }) => {
    const [start, end] = indices?.[2] ?? indices?.[4] ?? [0, 0];
    const isComment = /^\s*(?:\/\/|\/?\*|#)/.test(file.lineText(file.position(index).line));
    const host = { expansion: /[$#]\{([^{}\n]{1,200})\}/y };
    return isComment ? [] : readCommands(file.span(start, end), { cwd: [folderOf(file.path)], host });
  });
}

const READERS: readonly (readonly [RegExp, Reader])[] = [
  [/\.(?:ba|z)?sh$/, readShellScript],
  [/(?:^|\/)(?:GNUm|[Mm])akefile$|\.mk$/, (file) => readRecipes(file, MAKE)],
  [/(?:^|\/|\.)[Jj]ustfile$|\.just$/, (file) => readRecipes(file, JUST)],
  [/(?:^|\/)[Tt]askfile(?:\.\w+)?\.ya?ml$|(?:^|\/)\.taskfiles\/.*\.ya?ml$/, readTaskfile],
  [/^\.(?:github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$|(?:^|\/)action\.ya?ml$/, readWorkflow],
  [/(?:^|\/)\.gitlab-ci\.yml$/, readGitlabPipeline],
  [/(?:^|\/)(?:Jenkins|Vagrant)file$/, readQuotedScripts],
];

function readerFor(path: string): Reader | undefined {
  return READERS.find(([name]) => name.test(path))?.[1];
}

/** By its name alone. A file with no ending may be a script by its first line. */
export function mayBeScript(path: string): boolean {
  return readerFor(path) !== undefined || /(?:^|\/)[^./]+$/.test(path);
}

/** Every command in a shell script, a Makefile, a justfile, a Taskfile or a CI pipeline; none for any other file. */
export const invocationsIn = memoize((file: SourceFile): readonly Invocation[] => {
  const reader =
    readerFor(file.derivation?.name ?? file.path) ?? (SHEBANG.test(file.text) ? readShellScript : undefined);
  return reader?.(file) ?? [];
});
