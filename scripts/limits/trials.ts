// Each trial puts one bad file, or a web of files, into a folder. `outcome` says what the report must do with it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { KINDS, type Kind } from './kinds.js';
import type { Texts } from './objects.js';
import { HEAVY, lines, LONG_OPENING, PAST_A_LIMIT, type ByFormat } from './texts.js';
import { OUTSIDE, OUTWARD } from './outward.js';
import { HEAVY_WEBS, WEBS_PAST_A_LIMIT } from './webs.js';

/** `limit` is an error on the file itself, `stops` a finding anywhere that names a limit, and `inside` that nothing outside is read. */
type Outcome = 'checked' | 'limit' | 'stops' | 'ends' | 'unread' | 'inside';

export interface Trial {
  readonly name: string;
  /** Absent for a web. */
  readonly path?: string;
  readonly outcome: Outcome;
  /** `root` must be alone in its folder: a link's target is written beside it. */
  readonly write: (root: string) => void;
}

/** A file with one error, which shows that the rest of a repository is still checked. */
export const WITNESS = 'witness/hosts.ini';

const FILLERS = { letters: 'a', blanks: ' ', 'line breaks': '\n', brackets: '[', settings: 'a: b\n' };

const NOT_TEXT: Record<string, (path: string, text: string, root: string) => unknown> = {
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

function writeAll(root: string, files: Texts): void {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
}

function web(name: string, outcome: Outcome, files: (root: string) => Texts): Trial {
  const witness = { [WITNESS]: '[db]\ndb1 ansible_port=99999\n' };
  return { name, outcome, write: (root) => writeAll(root, { ...files(root), ...witness }) };
}

type Put = (path: string, root: string) => unknown;

function trial(name: string, { path, given }: Pick<Kind, 'path' | 'given'>, outcome: Outcome, put: Put): Trial {
  function write(root: string): void {
    web(name, outcome, () => given).write(root);
    mkdirSync(dirname(join(root, path)), { recursive: true });
    put(join(root, path), root);
  }
  return { name, path, outcome, write };
}

const OF_EACH_KIND = Object.entries(KINDS).flatMap(([kindName, kind]) => {
  const { format, text, except }: Kind = kind;
  const ofKind = (name: string, outcome: Outcome, put: Put): Trial => trial(`${kindName}: ${name}`, kind, outcome, put);
  const written = (table: Record<string, ByFormat>, outcome: Outcome): Trial[] =>
    Object.entries(table).flatMap(([name, { [format]: more }]) =>
      more ? ofKind(name, outcome, (path) => writeFileSync(path, text(more()))) : [],
    );
  return [
    ofKind('healthy', 'checked', (path) => writeFileSync(path, text(''))),
    ofKind('file size', 'limit', (path) => {
      writeFileSync(path, text(LONG_OPENING[format]?.() ?? ''));
      truncateSync(path, 33 * 2 ** 20);
    }),
    ...written(PAST_A_LIMIT, 'limit'),
    ...written(HEAVY, 'ends'),
    ...Object.entries(NOT_TEXT).map(([name, put]) => ofKind(name, 'unread', (path, root) => put(path, text(''), root))),
  ].filter(({ name }) => !except?.some((each) => name === `${kindName}: ${each}`));
});

const UNRELATED = ['data.yaml', 'data.json', 'data.ini', 'data.sh', 'data'].flatMap((path) =>
  Object.entries(FILLERS).map(([name, unit]) =>
    trial(`unrelated ${path}: 40 MiB of ${name}`, { path, given: {} }, 'unread', (at) =>
      writeFileSync(at, Buffer.alloc(40 * 2 ** 20, unit)),
    ),
  ),
);

const MANY = 20_000;
const address = (index: number): string => `10.${index >> 8}.${index & 255}`;
const copiesOf = (name: keyof typeof KINDS, change: (text: string, index: number) => string = (text) => text): string =>
  lines(MANY, (index) => `${change(KINDS[name].text(''), index)}---`);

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
  trial(`${name}: ${MANY} nodes or documents`, KINDS[name as keyof typeof KINDS], 'ends', (path) =>
    writeFileSync(path, text()),
  ),
);

const WAYS_OUT: Record<string, (outside: string, root: string) => string> = {
  'a relative path': () => '../outside',
  'an absolute path': (outside) => outside,
  'a link': (outside, root) => {
    mkdirSync(root);
    symlinkSync(outside, join(root, 'linked'));
    return 'linked';
  },
  'a link for each file': (outside, root) => {
    for (const file of Object.keys(OUTSIDE)) {
      mkdirSync(dirname(join(root, 'linked', file)), { recursive: true });
      symlinkSync(join(outside, file), join(root, 'linked', file));
    }
    return 'linked';
  },
};

const WEBS = [
  ...Object.entries(WEBS_PAST_A_LIMIT).map(([name, files]) => web(`web of ${name}`, 'stops', files)),
  ...Object.entries(HEAVY_WEBS).map(([name, files]) => web(`web of ${name}`, 'ends', files)),
  ...Object.entries(OUTWARD).flatMap(([name, files]) =>
    Object.entries(WAYS_OUT).map(([way, folderOf]) =>
      web(`${name}: ${way} out of the repository`, 'inside', (root) => {
        writeAll(join(root, '../outside'), OUTSIDE);
        return files(folderOf(join(root, '../outside'), root));
      }),
    ),
  ),
];

export const TRIALS: readonly Trial[] = [...OF_EACH_KIND, ...CROWDS, ...WEBS, ...UNRELATED];
