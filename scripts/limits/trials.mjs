// Each trial puts one bad file into a folder. `outcome` says what the report must do with it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { KINDS } from './kinds.mjs';
import { HEAVY, PAST_A_LIMIT } from './texts.mjs';

/** A file with one error, which shows that the rest of a repository is still checked. */
export const WITNESS = 'witness/hosts.ini';

const FILLERS = { letters: 'a', blanks: ' ', 'line breaks': '\n', brackets: '[', settings: 'a: b\n' };

const NOT_TEXT = {
  binary: (path) => writeFileSync(path, Buffer.alloc(4096, '\0\x01\xfe')),
  empty: (path) => writeFileSync(path, ''),
  unreadable: (path, text) => writeFileSync(path, text, { mode: 0 }),
  'a dangling link': (path) => symlinkSync('nowhere', path),
  'a link loop': (path) => symlinkSync(basename(path), path),
  'a link to its own folder': (path) => symlinkSync('.', path),
  'a link that leaves the repository': (path, text, root) => {
    writeFileSync(join(root, '../outside'), text);
    symlinkSync(join(root, '../outside'), path);
  },
  'a named pipe': (path) => execFileSync('mkfifo', [path]),
};

function trial(name, { path, given }, outcome, put) {
  return {
    name,
    path,
    outcome,
    /** `root` must be alone in its folder: a link's target is written beside it. */
    write(root) {
      for (const file of [path, WITNESS, ...Object.keys(given)])
        mkdirSync(dirname(join(root, file)), { recursive: true });
      for (const [file, text] of Object.entries(given)) writeFileSync(join(root, file), text);
      writeFileSync(join(root, WITNESS), '[db]\ndb1 ansible_port=99999\n');
      put(join(root, path), root);
    },
  };
}

const OF_EACH_KIND = Object.entries(KINDS).flatMap(([kindName, kind]) => {
  const { format, text } = kind;
  const ofKind = (name, outcome, put) => trial(`${kindName}: ${name}`, kind, outcome, put);
  const written = (table, outcome) =>
    Object.entries(table).flatMap(([name, { [format]: more }]) =>
      more ? ofKind(name, outcome, (path) => writeFileSync(path, text(more()))) : [],
    );
  return [
    ofKind('healthy', 'checked', (path) => writeFileSync(path, text(''))),
    ...written(PAST_A_LIMIT, 'limit'),
    ...written(HEAVY, 'ends'),
    ...Object.entries(NOT_TEXT).map(([name, put]) => ofKind(name, 'unread', (path, root) => put(path, text(''), root))),
  ];
});

const UNRELATED = ['data.yaml', 'data.json', 'data.ini', 'data.sh', 'data'].flatMap((path) =>
  Object.entries(FILLERS).map(([name, unit]) =>
    trial(`unrelated ${path}: 40 MiB of ${name}`, { path, given: {} }, 'unread', (at) =>
      writeFileSync(at, Buffer.alloc(40 * 2 ** 20, unit)),
    ),
  ),
);

export const TRIALS = [...OF_EACH_KIND, ...UNRELATED];
