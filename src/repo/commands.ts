import type { SourceFile } from '../core/source-file.js';
import { invocationsIn, wordFrom, type Invocation, type Word } from '../formats/shell/index.js';
import { defineQuery, type Db } from '../workspace/query.js';
import { filesWithRole } from './files.js';
import { reasonToLeave } from './scope.js';

function ownScripts(db: Db, mentions: (text: string) => boolean): SourceFile[] {
  return filesWithRole(db, 'script').filter(({ path, text }) => mentions(text) && !reasonToLeave(db, path));
}

const isCalled = defineQuery('whether a shell function is called', (db, name: string) =>
  ownScripts(db, (text) => text.includes(name)).some((script) =>
    invocationsIn(script).some(
      ({ argv, inFunction }) =>
        inFunction !== name &&
        // `"$@"` at the end of a script lets its user call any of its functions.
        (argv.some(({ text }) => text === name) || /^\$\{?[@1]/.test(argv[0]?.text ?? '')),
    ),
  ),
);

/**
 * Every command in the owner's scripts that runs any of `programs`. Only scripts that mention one are parsed, and each
 * once. A function that nothing calls runs nothing.
 */
export function invocationsOf(db: Db, programs: readonly string[]): Invocation[] {
  const mention = new RegExp(`(?<![\\w.])(?:${programs.join('|')})(?![\\w.-])`);
  return ownScripts(db, (text) => mention.test(text))
    .flatMap((script) => invocationsIn(script))
    .filter(({ program }) => programs.includes(program))
    .filter(({ inFunction }) => inFunction === undefined || db.get(isCalled, inFunction));
}

/** The values of an option under any of its names: `-f x`, `-fx`, `--file x` or `--file=x`. */
export function valuesOf(argv: readonly Word[], ...names: readonly string[]): Word[] {
  const leads = names.map((name) => (name.length === 2 ? name : `${name}=`));
  return argv.flatMap((word, index) => {
    if (names.includes(word.text)) return argv[index + 1] ?? [];
    const lead = leads.find((each) => word.text.startsWith(each));
    return lead === undefined ? [] : wordFrom(word, lead.length + Number(word.text.startsWith(`${lead}=`)));
  });
}
