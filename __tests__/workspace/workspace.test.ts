import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { diskWorkspace } from '../../src/workspace/disk.js';
import { decode, encode } from '../../src/core/encoding.js';
import { LIMITS } from '../../src/core/limits.js';
import { memoryWorkspace, overlayWorkspace } from '../../src/workspace/overlay.js';
import { resolveInside } from '../../src/core/paths.js';
import { mergeBase, revisionWorkspace } from '../../src/workspace/revision.js';
import { SourceFile } from '../../src/core/source-file.js';
import { commit, folderWith, git, repositoryWith, writeFiles } from '../support/disk.js';

describe('text', () => {
  test.each(['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be', 'latin1'] as const)(
    '%s reads back as written',
    (encoding) => {
      expect(decode(encode('a: café\r\n', encoding))).toEqual({ text: 'a: café\r\n', encoding });
    },
  );

  test('positions count UTF-16 units from 1, and a line has no line ending', () => {
    const file = new SourceFile('a', 'x\r\n😀y\n');
    expect(file.position(5)).toEqual({ line: 2, column: 3 });
    expect(file.offset({ line: 2, column: 3 })).toBe(5);
    expect([1, 2, 3].map((line) => file.lineText(line))).toEqual(['x', '😀y', '']);
  });
});

test.each([
  ['a', '../b', 'b'],
  ['a', '..', ''],
  ['', './a/', 'a'],
  ['a', '../../b', undefined],
  ['a', '/etc/hosts', undefined],
  ['a', '~/hosts', undefined],
])('from "%s", "%s" is %s', (folder, path, resolved) => {
  expect(resolveInside(folder, path)).toBe(resolved);
});

describe('links', () => {
  const workspace = memoryWorkspace({
    'common/all.yml': 'a: 1\n',
    'prod/vars': { link: '../common' },
    loop: { link: 'loop' },
    nowhere: { link: 'gone' },
    up: { link: '../outside' },
    absolute: { link: '/common/all.yml' },
    binary: new Uint8Array([0, 1, 2]),
  });

  test('lead to the real file, which is read once', () => {
    expect(workspace.read('prod/vars/all.yml')).toBe(workspace.read('common/all.yml'));
    expect(workspace.read('prod/vars/all.yml')?.path).toBe('common/all.yml');
    expect(workspace.list('prod/vars')).toEqual(['all.yml']);
  });

  test.each(
    Object.entries({
      loop: 'dangling',
      nowhere: 'dangling',
      up: 'outside',
      absolute: 'outside',
      '../x': 'outside',
      gone: 'missing',
      binary: 'binary',
    }),
  )('%s is not read: %s', (path, cause) => {
    expect(workspace.open(path)).toMatchObject({ cause });
  });
});

test('an overlay shares the files that it does not change, and drops a folder that it empties', () => {
  const under = memoryWorkspace({ 'a/one': '1', 'b/two': '2', same: 's' });
  const over = overlayWorkspace(
    under,
    new Map([
      ['a/one', null],
      ['b/two', 'two'],
      ['c/three', '3'],
    ]),
  );
  expect(over.files).toEqual(['b/two', 'c/three', 'same']);
  expect(over.list('')).toEqual(['b', 'c', 'same']);
  expect(over.read('b/two')?.text).toBe('two');
  expect(over.read('same')).toBe(under.read('same'));
});

describe('on disk', () => {
  test('a link out of the root and a named pipe are never opened', () => {
    const outer = folderWith({ 'private.yml': 'a: 1\n', 'repository/kept.yml': '' });
    const root = join(outer, 'repository');
    symlinkSync('../private.yml', join(root, 'out.yml'));
    execFileSync('mkfifo', [join(root, 'pipe.yml')]);
    const workspace = diskWorkspace(root);
    expect([workspace.open('out.yml'), workspace.open('pipe.yml')]).toMatchObject([
      { cause: 'outside' },
      { cause: 'special' },
    ]);
  });

  test('a file past the size limit can be sniffed but not read', () => {
    const workspace = diskWorkspace(folderWith({ large: Buffer.alloc(LIMITS.fileBytes + 1, 'a') }));
    expect(workspace.open('large')).toMatchObject({ cause: 'too-large' });
    expect((workspace.sniff('large') as SourceFile).text).toHaveLength(LIMITS.sniffBytes);
  });

  test('what git ignores is not discovered unless asked for, but can be read', () => {
    const root = repositoryWith({ '.gitignore': 'made/\n', 'né e.yml': '', 'made/hosts': 'web1\n' });
    writeFiles(root, { untracked: '' });
    expect(diskWorkspace(root).files).toEqual(['.gitignore', 'né e.yml', 'untracked']);
    expect(diskWorkspace(root).read('made/hosts')?.text).toBe('web1\n');
    expect(diskWorkspace(root, ['made']).files).toContain('made/hosts');
  });

  test("a submodule's pin comes from the index", () => {
    const root = repositoryWith({ a: '' });
    git(root, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},upstream`);
    expect([...diskWorkspace(root).submodules]).toEqual([['upstream', '1'.repeat(40)]]);
  });

  test('writing keeps the mode and leaves nothing behind', () => {
    const root = folderWith({ hosts: 'old' });
    chmodSync(join(root, 'hosts'), 0o751);
    diskWorkspace(root).store.write?.('hosts', Buffer.from('new'));
    expect([
      readFileSync(join(root, 'hosts'), 'utf8'),
      statSync(join(root, 'hosts')).mode & 0o777,
      readdirSync(root),
    ]).toEqual(['new', 0o751, ['hosts']]);
  });
});

describe('a git revision', () => {
  test('is the merge base, whatever the work tree holds', () => {
    const root = repositoryWith({ changed: 'old', removed: 'was here', same: 's' });
    git(root, 'checkout', '-qb', 'topic');
    commit(root, { added: 'new' });
    git(root, 'checkout', '-q', 'main');
    commit(root, { same: 'main moved on' });
    git(root, 'checkout', '-q', 'topic');
    writeFiles(root, { changed: 'new', untracked: '' });
    rmSync(join(root, 'removed'));
    const status = git(root, 'status', '--porcelain');

    const base = revisionWorkspace(root, mergeBase(root, 'main'), diskWorkspace(root));
    expect(base.files.map((path) => [path, base.read(path)?.text])).toEqual([
      ['changed', 'old'],
      ['removed', 'was here'],
      ['same', 's'],
    ]);
    expect(git(root, 'status', '--porcelain')).toBe(status);
  });

  test.each(['nothing', '--all'])('%s is unknown', (ref) => {
    expect(() => mergeBase(repositoryWith({ a: '' }), ref)).toThrow(/knows no revision/);
  });
});
