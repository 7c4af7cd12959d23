// Each trial puts one bad file into a folder. `outcome` says what the report must do with it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { KINDS } from './kinds.mjs';
import { HEAVY, lines, PAST_A_LIMIT } from './texts.mjs';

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

const MANY = 20_000;
const address = (index) => `10.${index >> 8}.${index & 255}`;
const copiesOf = (name, change = (text) => text) => lines(MANY, (index) => `${change(KINDS[name].text(''), index)}---`);

/** Rules that compare each thing with every other would take minutes on these. */
const CROWDS = Object.entries({
  RKE: () =>
    `nodes:\n${lines(MANY, (index) => `  - { address: ${address(index)}.1, user: rke, role: [etcd, worker] }`)}`,
  k0s: () =>
    'apiVersion: k0sctl.k0sproject.io/v1beta1\nkind: Cluster\nspec:\n  hosts:\n' +
    lines(MANY, (index) => `    - { role: worker, ssh: { address: ${address(index)}.1 } }`),
  kubeadm: () => copiesOf('kubeadm'),
  ConfigMap: () => copiesOf('ConfigMap'),
  kubean: () => copiesOf('kubean'),
  MetalLB: () =>
    copiesOf('MetalLB', (text, index) => text.replace('lan', `lan${index}`).replace('10.0.9', address(index))),
  heredoc: () => KINDS.heredoc.text('').repeat(MANY),
}).map(([name, text]) =>
  trial(`${name}: ${MANY} nodes or documents`, KINDS[name], 'ends', (path) => writeFileSync(path, text())),
);

export const TRIALS = [...OF_EACH_KIND, ...CROWDS, ...UNRELATED];
