import { folderOf } from '../core/paths.js';
import { traceToFile, type SourceFile } from '../core/source-file.js';
import { invocationsIn, readCommands, wordFrom, type Invocation, type Word } from '../formats/shell/index.js';
import { defineQuery, type Db } from '../workspace/query.js';
import { filesWithRole, matchesIn } from './files.js';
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

export type Command = Pick<Invocation, 'argv' | 'cwd' | 'at'>;

/** Up to the end of the line, with continued lines, and lines of a folded YAML string that start with an option. */
const REST_OF_COMMAND = String.raw`(?:\\\r?\n|\r?\n {1,40}--?[a-z]|[^\n;&|]){0,2000}`;
const IN_OTHER_TEXT = { expansion: /\$?\{\{([^{}\n]{1,200})\}\}/y, foldsLines: true };

/**
 * The owner's commands from a word on, which the pattern `first` matches. Unlike `invocationsOf`, it also finds those
 * that another program is to run: `docker run`, `ssh`, a Dockerfile, an Ansible task or a Terraform provisioner.
 */
export function commandsFrom(db: Db, first: string): Command[] {
  const isFirst = new RegExp(`^(?:\\S*/)?(?:${first})(?:=|$)`);
  const mention = new RegExp(`(?<![\\w-])(?:${first})(?![\\w.-])${REST_OF_COMMAND}`, 'dg');
  return filesWithRole(db, 'automation').flatMap((file) => {
    const mentions = matchesIn(file, mention);
    if (mentions.length === 0 || reasonToLeave(db, file.path)) return [];
    const parsed = invocationsIn(file).flatMap(({ argv, cwd, at }) => {
      const word = argv.find(({ text }) => isFirst.test(text));
      return word ? { argv: argv.slice(argv.indexOf(word)), cwd, at: { ...at, start: word.at.start } } : [];
    });
    const places = parsed.map(({ at }) => traceToFile(at).span);
    const others = mentions
      .filter(({ at }) => !places.some(({ start, end }) => start <= at.start && at.start < end))
      .flatMap(({ at }) =>
        readCommands(at, { cwd: [], host: IN_OTHER_TEXT }).filter((each) => each.at.start === at.start),
      );
    // It may be started in its own folder or in the root, whatever it then changes to.
    return [...parsed, ...others].map((command) => ({ ...command, cwd: [...command.cwd, folderOf(file.path), ''] }));
  });
}
