import { memoizeByText } from '../../core/collections.js';
import { SourceFile } from '../../core/source-file.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { invocationsIn, mayBeScript, type Invocation } from './index.js';

const allScripts = defineQuery('scripts', (db): readonly SourceFile[] => [
  ...new Set(
    db.files
      .filter(mayBeScript)
      .map((path) => db.sniff(path))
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
export function invocationsOf(db: Db, programs: readonly string[], counts: (script: string) => boolean): Invocation[] {
  const scripts = db.get(allScripts).filter(({ path }) => counts(path));
  const isLive = memoizeByText((name) => isCalled(name, scripts));
  const mentions = (text: string): boolean => text.split(/[^\w.-]+/).some((word) => programs.includes(word));
  return scripts
    .filter(({ text }) => mentions(text))
    .flatMap((script) => invocationsIn(script))
    .filter(
      ({ program, inFunction }) => programs.includes(program) && (inFunction === undefined || isLive(inFunction)),
    );
}
