import { memoize, memoizeByText } from '../../source/collections.js';
import { SourceFile } from '../../source/source-file.js';
import type { Workspace } from '../../source/workspace.js';
import { invocationsIn, mayBeScript, type Invocation } from './index.js';

const scriptsOf = memoize((workspace: Workspace): readonly SourceFile[] => [
  ...new Set(
    workspace.files
      .filter(mayBeScript)
      .map((path) => workspace.sniff(path))
      .filter((file) => file instanceof SourceFile),
  ),
]);

function isCalled(name: string, scripts: readonly SourceFile[]): boolean {
  return scripts.some(
    (script) =>
      script.text.includes(name) &&
      invocationsIn(script).some(
        ({ argv, inFunction }) =>
          inFunction !== name &&
          // `"$@"` at the end of a script lets its user call any of its functions.
          (argv.some(({ text }) => text === name) || /^\$\{?[@1]/.test(argv[0]?.text ?? '')),
      ),
  );
}

/**
 * The repository's index of commands: every one that runs any of `programs`, in the scripts that `counts` accepts.
 * Only scripts that mention one are parsed. A function that nothing calls runs nothing.
 */
export function invocationsOf(
  workspace: Workspace,
  programs: readonly string[],
  counts: (script: string) => boolean,
): Invocation[] {
  const scripts = scriptsOf(workspace).filter(({ path }) => counts(path));
  const isLive = memoizeByText((name) => isCalled(name, scripts));
  const mentions = (text: string): boolean => text.split(/[^\w.-]+/).some((word) => programs.includes(word));
  return scripts
    .filter(({ text }) => mentions(text))
    .flatMap((script) => invocationsIn(script))
    .filter(
      ({ program, inFunction }) => programs.includes(program) && (inFunction === undefined || isLive(inFunction)),
    );
}
