import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { folderWith, repositoryWith, runCli, writeFiles } from '../support/disk.js';
import { Editor } from '../support/editor.js';

const HANDLERS = 'roles/web/handlers/main.yml';
const TASKS = 'roles/web/tasks/main.yml';
const MISSING = 'ansible/missing-handler';
const handler = (name: string) => `- name: ${name}\n  service: { name: nginx, state: restarted }\n`;
const HEALTHY = {
  'hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\n',
  'site.yml': '- hosts: web\n  roles: [web]\n',
  [TASKS]: '- copy: { content: a, dest: /etc/a }\n  notify: Restart nginx\n',
  [HANDLERS]: handler('Restart nginx'),
};
const BROKEN = { ...HEALTHY, [HANDLERS]: handler('Restart Nginx') };
const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const shows = (editor: Editor, path = TASKS) => editor.until(() => editor.rulesIn(path).includes(MISSING));
const clears = (editor: Editor, path = TASKS) => editor.until(() => editor.rulesIn(path).length === 0);

test("a file that is not open gets the command line's finding, with its related place and its rule", async () => {
  const root = join(folderWith(under('my répo #1', BROKEN)), 'my répo #1');
  const editor = await Editor.start(root);
  await shows(editor);
  const [finding] = JSON.parse(runCli(root, ['--format', 'json']).stdout).findings;
  expect(editor.diagnostics.get(TASKS)).toEqual([
    {
      range: { start: { line: 1, character: 10 }, end: { line: 1, character: 23 } },
      severity: 1,
      source: 'cluster-preflight',
      code: MISSING,
      codeDescription: { href: expect.stringMatching(/rules\/ansible\.md#ansiblemissing-handler$/) },
      message: `${finding.message}\n${finding.help}`,
      relatedInformation: [
        { location: expect.objectContaining({ uri: editor.uriOf(HANDLERS) }), message: 'the nearest name' },
      ],
    },
  ]);
  expect(await editor.quit()).toBe(0);
});

test('unsaved text breaks another file, until it is closed', async () => {
  const editor = await Editor.start(repositoryWith(HEALTHY));
  for (const name of ['R', 'Re', 'Restart Nginx']) await editor.type(HANDLERS, handler(name));
  await editor.actions(TASKS);
  expect(editor.diagnostics.get(TASKS)).toMatchObject([{ message: expect.stringContaining('"Restart Nginx"') }]);
  await editor.close(HANDLERS);
  await clears(editor);
});

test('a file that is loaded again gets its diagnostics again', async () => {
  const editor = await Editor.start(folderWith(BROKEN));
  await editor.type(TASKS);
  await editor.actions(TASKS);
  editor.diagnostics.clear();
  await Promise.all([editor.close(TASKS), editor.type(TASKS)]);
  await editor.actions(TASKS);
  expect(editor.rulesIn(TASKS)).toEqual([MISSING]);
});

test('a file that was never saved is checked', async () => {
  const editor = await Editor.start(repositoryWith(HEALTHY));
  await editor.type('new/play.yml', '- hosts: web\n  tasks:\n    - command: a\n      notify: nobody\n');
  await editor.actions('new/play.yml');
  expect(editor.rulesIn('new/play.yml')).toEqual([MISSING]);
});

describe('changes on disk', () => {
  test('are followed for an editor that watches nothing, in new and moved folders too', async () => {
    const root = repositoryWith(BROKEN);
    const editor = await Editor.start(root);
    await shows(editor);
    writeFiles(root, HEALTHY);
    await clears(editor);
    writeFiles(root, under('more', BROKEN));
    await shows(editor, `more/${TASKS}`);
    renameSync(join(root, 'more'), join(root, 'moved'));
    await shows(editor, `moved/${TASKS}`);
    expect(editor.rulesIn(`more/${TASKS}`)).toEqual([]);
    writeFiles(root, under('moved', HEALTHY));
    await clears(editor, `moved/${TASKS}`);
  });

  test('are asked of an editor that watches', async () => {
    const root = repositoryWith(BROKEN);
    const editor = await Editor.start(root, { didChangeWatchedFiles: { dynamicRegistration: true } });
    await shows(editor);
    expect(editor.registered).toEqual(['workspace/didChangeWatchedFiles']);
    rmSync(join(root, 'roles/web/tasks'), { recursive: true });
    const changes = [{ uri: editor.uriOf('roles/web/tasks'), type: 3 }];
    await editor.connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
    await clears(editor);
  });
});

test('the configuration is followed, and a broken one is one message and a diagnostic', async () => {
  const config = '.cluster-preflight.yml';
  const root = folderWith(BROKEN);
  const editor = await Editor.start(root);
  await shows(editor);
  writeFiles(root, { [config]: `rules:\n  ${MISSING}: notice\n` });
  await editor.until(() => editor.diagnostics.get(TASKS)?.[0]?.severity === 3);
  for (const level of ['w', 'wa']) {
    await editor.type(config, `rules:\n  ${MISSING}: ${level}\n`);
    await editor.actions(config);
  }
  expect(editor.messages).toEqual([expect.stringContaining(`${config}:2:`)]);
  expect(editor.diagnostics.get(config)).toMatchObject([{ severity: 1, range: { start: { line: 1 } } }]);
  expect(editor.rulesIn(TASKS)).toEqual([]);
  expect(await editor.places('definition', 'site.yml', '[^web]')).toEqual([`${TASKS}:1`]);
  await editor.type(config, 'rules: {}\n');
  await shows(editor);
  expect(editor.diagnostics.get(config)).toEqual([]);
});

test('workspace folders come and go, each with its own configuration', async () => {
  const off = { '.cluster-preflight.yml': `rules:\n  ${MISSING}: notice\n` };
  const editor = await Editor.start(
    join(folderWith({ ...under('a', BROKEN), ...under('b', { ...BROKEN, ...off }) }), 'a'),
    {
      workspaceFolders: true,
    },
  );
  const change = (added: string[], removed: string[]) => {
    const folders = (paths: string[]) => paths.map((name) => ({ uri: editor.uriOf(name), name }));
    const event = { added: folders(added), removed: folders(removed) };
    return editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', { event });
  };
  await shows(editor);
  await change(['../b'], []);
  await shows(editor, `../b/${TASKS}`);
  expect([TASKS, `../b/${TASKS}`].map((path) => editor.diagnostics.get(path)![0]!.severity)).toEqual([1, 3]);
  await change([], ['']);
  await clears(editor);
  expect(editor.rulesIn(`../b/${TASKS}`)).toEqual([MISSING]);
});

test('a folder inside a work tree, named by rootUri, has the configuration of the work tree', async () => {
  const root = repositoryWith({ ...under('a', BROKEN), '.cluster-preflight.yml': `rules:\n  ${MISSING}: notice\n` });
  const editor = await Editor.start(join(root, 'a'), {}, { workspaceFolders: null, rootUri: `file://${root}/a` });
  await shows(editor);
  expect(editor.diagnostics.get(TASKS)).toMatchObject([{ severity: 3 }]);
});

test('a root that is reached through a link keeps its spelling', async () => {
  const link = join(folderWith(), 'link');
  symlinkSync(folderWith(HEALTHY), link);
  const editor = await Editor.start(link);
  await editor.type(HANDLERS, BROKEN[HANDLERS]);
  await editor.actions(TASKS);
  expect([...editor.diagnostics.keys()]).toEqual([TASKS]);
});

test('what lies outside the root is not read, even if it is open', async () => {
  const parent = folderWith({ ...under('in', HEALTHY), 'out/all.yml': 'outside: [\n', ...under('out', BROKEN) });
  mkdirSync(join(parent, 'in/group_vars'));
  symlinkSync('../../out/all.yml', join(parent, 'in/group_vars/all.yml'));
  const editor = await Editor.start(join(parent, 'in'));
  for (const path of ['group_vars/all.yml', `../out/${TASKS}`]) await editor.type(path);
  const textDocument = { uri: 'untitled:1', languageId: '', version: 1, text: 'a: [' };
  await editor.connection.sendNotification('textDocument/didOpen', { textDocument });
  await editor.actions(TASKS);
  expect([...editor.diagnostics.keys()].filter((path) => path.startsWith('..'))).toEqual([]);
  expect(JSON.stringify([...editor.diagnostics])).not.toContain('syntax');
  expect(await editor.hover('group_vars/all.yml', 'out^side')).toBeUndefined();
  expect(await editor.places('definition', '../out/site.yml', '[^web]')).toEqual([]);
});

test.each([
  ['wide characters', '', '\n'],
  ['CRLF', '', '\r\n'],
  ['a byte order mark', '\ufeff', '\r\n'],
])('columns count UTF-16 units, with %s', async (_, mark, end) => {
  const line = (notified: string) => `- { name: "😀 é", command: a, notify: ${notified} }${end}`;
  const text = line('restart nginx').repeat(2);
  const editor = await Editor.start(folderWith({ ...HEALTHY, [TASKS]: mark + text }));
  const marked = (seen: string) =>
    editor.diagnostics.get(TASKS)!.map(({ range }) => TextDocument.create('', '', 0, seen).getText(range));
  await shows(editor);
  expect(marked(text)).toEqual(['restart nginx', 'restart nginx']);
  await editor.type(TASKS);
  const [fix] = await editor.actions(TASKS, '^restart');
  expect(marked(mark + text)).toEqual(['restart nginx', 'restart nginx']);
  await editor.apply(fix!);
  expect(editor.textOf(TASKS)).toBe(mark + line('Restart nginx') + line('restart nginx'));
});

describe('actions', () => {
  test('a guess is not preferred, and an ignore comment silences the finding', async () => {
    const editor = await Editor.start(folderWith(BROKEN));
    const actions = await editor.actions(TASKS, '^notify');
    expect(actions.map(({ title, isPreferred }) => [title, isPreferred])).toEqual([
      [`Fix ${MISSING}: write "Restart Nginx" (check the result)`, false],
      [`Ignore ${MISSING} here`, false],
    ]);
    expect(await editor.actions(TASKS, '^copy')).toEqual([]);
    await editor.apply(actions[1]!);
    expect(editor.textOf(TASKS)).toContain(`\n  # cluster-preflight: ignore ${MISSING}\n  notify:`);
    expect(editor.rulesIn(TASKS)).toEqual([]);
  });

  test('a safe fix is preferred, and names the version that it is for', async () => {
    const editor = await Editor.start(folderWith(HEALTHY), { workspaceEdit: { documentChanges: true } });
    await editor.type('hosts.ini', '[web]\nweb1\u00a0ansible_host=10.0.0.1\n');
    const [fix] = await editor.actions('hosts.ini', '^web1');
    expect(fix).toMatchObject({
      isPreferred: true,
      edit: { documentChanges: [{ textDocument: { version: 1 }, edits: [{ newText: 'web1 ansible_host=10.0.0.1' }] }] },
    });
  });

  test("a template's ignore comment is a Jinja comment", async () => {
    const path = 'roles/web/templates/a.j2';
    const files = { [TASKS]: '- template: { src: a.j2, dest: /a }\n', [path]: "a\n  {{ groups['webs'] }}\n" };
    const editor = await Editor.start(folderWith({ ...HEALTHY, ...files }));
    await editor.apply((await editor.actions(path, '^groups')).at(-1)!);
    expect(editor.textOf(path)).toBe(
      "a\n{# cluster-preflight: ignore ansible/unknown-group #}\n  {{ groups['webs'] }}\n",
    );
    expect(editor.diagnostics.get(path)).toEqual([]);
  });
});

test('an unknown flag is refused', () => {
  expect(runCli('.', ['language-server', '--socket=1'])).toMatchObject({ status: 2, stdout: '' });
});
