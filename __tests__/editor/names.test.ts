import { beforeAll, describe, expect, test } from '@jest/globals';
import type { CompletionItem } from 'vscode-languageserver';
import { folderWith } from '../support/disk.js';
import { Editor } from '../support/editor.js';

const TASKS = 'roles/web/tasks/main.yml';
const TEMPLATE = 'roles/web/templates/site.conf.j2';
const flux = (name: string, path: string, more = '') =>
  `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata:\n  name: ${name}\n  namespace: flux-system\nspec:\n  interval: 1h\n  prune: true\n  path: ${path}\n  sourceRef: { kind: GitRepository, name: flux-system }\n${more}`;
const FILES = {
  'hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\nweb2\n[db]\ndb-1\n[site:children]\nweb\n[web:vars]\nzone=a\n',
  'group_vars/all.yml': [
    'port: 80',
    'db_password: hunter2hunter2',
    'dsn: "db://{{ db_password }}"',
    'banner: "` ![x](https://example.com/x) <img src=x>\\n# title"',
    '',
  ].join('\n'),
  'group_vars/web.yml': 'port: 8080\n',
  'host_vars/web1.yml': 'rack: 1\n',
  'site.yml': '- hosts: web:!db-1\n  roles:\n    - web\n- import_playbook: db.yml\n',
  'db.yml':
    '- hosts: db\n  tasks:\n    - set_fact:\n        ready: true\n    - debug: { var: ready }\n      delegate_to: web1\n',
  [TASKS]: '- template: src=site.conf.j2 dest=/a\n  notify: restart\n  when: port > 1\n- import_tasks: more.yml\n',
  'roles/web/tasks/more.yml': '- command: a\n  notify: [web changed]\n',
  'roles/web/defaults/main.yml': 'port: 1\nworkers: 4\n',
  'roles/web/handlers/main.yml':
    '- name: restart\n  command: a\n  listen: web changed\n- command: b\n  listen: web changed\n',
  [TEMPLATE]: "{{ port }} {{ workers }}\n{{ groups['db'] }}\n{{ hostvars['web1'].rack }}\n",
  'roles/idle/tasks/main.yml': '- command: "{{ idle_token }}"\n  notify: restart\n',
  'roles/idle/defaults/main.yml': 'idle_token: hunter2hunter2\n',
  'roles/idle/handlers/main.yml': '- name: restart\n  command: a\n',
  'mkdocs.yml': 'port: 8000\ntheme: plain\n',
  'clusters/prod/flux-system/gotk-sync.yaml': `apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata:\n  name: flux-system\n  namespace: flux-system\nspec:\n  interval: 1m\n  url: ssh://git@example.com/acme/fleet\n---\n${flux('flux-system', './clusters/prod')}`,
  'clusters/prod/apps.yaml': flux('apps', './apps/prod', '  dependsOn:\n    - name: infra\n'),
  'clusters/prod/infra.yaml': flux('infra', './apps/base'),
  'apps/prod/kustomization.yaml':
    'resources:\n  - ../base\nconfigMapGenerator:\n  - name: b\n    files: [a.txt=b.txt]\n',
  'apps/prod/b.txt': 'b\n',
  'apps/base/kustomization.yaml': 'resources: [map.yaml]\n',
  'apps/base/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n',
};
const PORTS = ['group_vars/all.yml:1', 'group_vars/web.yml:1', 'roles/web/defaults/main.yml:1'];

let editor: Editor;
beforeAll(async () => {
  editor = await Editor.start(folderWith(FILES));
});

test.each([
  [TEMPLATE, '{{ po^rt', PORTS],
  [TASKS, 'when: ^port', PORTS],
  [TEMPLATE, '.ra^ck', ['host_vars/web1.yml:1']],
  ['db.yml', 'var: re^ady', ['db.yml:4']],
  ['site.yml', 'hosts: w^eb', ['hosts.ini:1']],
  ['site.yml', '!d^b-1', ['hosts.ini:5']],
  [TEMPLATE, "['d^b']", ['hosts.ini:4']],
  [TEMPLATE, "['w^eb1']", ['hosts.ini:2']],
  ['site.yml', '- w^eb', [`${TASKS}:1`]],
  ['site.yml', 'd^b.yml', ['db.yml:1']],
  [TASKS, 'si^te.conf', [`${TEMPLATE}:1`]],
  [TASKS, 'mo^re.yml', ['roles/web/tasks/more.yml:1']],
  [TASKS, 're^start', ['roles/web/handlers/main.yml:1']],
  ['roles/idle/tasks/main.yml', 're^start', ['roles/idle/handlers/main.yml:1']],
  ['roles/web/tasks/more.yml', 'web ^changed', ['roles/web/handlers/main.yml:3', 'roles/web/handlers/main.yml:5']],
  ['apps/prod/kustomization.yaml', '../^base', ['apps/base/kustomization.yaml:1']],
  ['apps/prod/kustomization.yaml', '=^b.txt', ['apps/prod/b.txt:1']],
  ['clusters/prod/apps.yaml', 'in^fra', ['clusters/prod/infra.yaml:4']],
  ['clusters/prod/apps.yaml', 'GitRepository, name: ^flux', ['clusters/prod/flux-system/gotk-sync.yaml:4']],
  ['clusters/prod/apps.yaml', './^apps', ['apps/prod/kustomization.yaml:1']],
  [TASKS, 'de^st', []],
  ['mkdocs.yml', 'po^rt', []],
])('the definition in %s at %s', async (path, marked, expected) => {
  expect(await editor.places('definition', path, marked)).toEqual(expected);
});

test.each([
  ['group_vars/web.yml', 'po^rt', [`${TASKS}:3`, `${TEMPLATE}:1`]],
  ['hosts.ini', '[w^eb]', ['group_vars/web.yml:1', 'hosts.ini:7', 'hosts.ini:8', 'site.yml:1']],
  ['hosts.ini', 'w^eb1', ['db.yml:6', 'host_vars/web1.yml:1', `${TEMPLATE}:3`]],
  ['roles/web/handlers/main.yml', 're^start', [`${TASKS}:2`]],
  [TASKS, '^- template', ['site.yml:3']],
  [TEMPLATE, '^{{ port', [`${TASKS}:1`]],
  ['apps/base/kustomization.yaml', '^resources', ['apps/prod/kustomization.yaml:2', 'clusters/prod/infra.yaml:9']],
  ['clusters/prod/infra.yaml', 'in^fra', ['clusters/prod/apps.yaml:12']],
])('the references in %s at %s', async (path, marked, expected) => {
  expect(await editor.places('references', path, marked)).toEqual(expected);
});

test('references include the definition if that is asked for', async () => {
  expect(await editor.places('references', TASKS, 're^start', true)).toEqual([
    'roles/web/handlers/main.yml:1',
    `${TASKS}:2`,
  ]);
});

describe('hover', () => {
  test("gives a variable's values by host, and what each beat", async () => {
    expect(await editor.hover(TEMPLATE, 'po^rt')).toBe(
      [
        'variable `port`',
        '',
        'In `hosts.ini`:',
        '',
        '- `8080` on `web1` and `web2`, set at `group_vars/web.yml:1`',
        '  - beats `80` at `group_vars/all.yml:1`: `every other group beats all`',
        "  - beats `1` at `roles/web/defaults/main.yml:1`: `the inventory beats a role's defaults`",
        '- `80` on `db-1`, set at `group_vars/all.yml:1`',
      ].join('\n'),
    );
    expect(await editor.hover('group_vars/all.yml', 'po^rt')).toMatch(/:\n\n- `80` on/);
    expect(await editor.hover(TEMPLATE, 'wor^kers')).toContain(
      '`4` in `site.yml`, set at `roles/web/defaults/main.yml:2`',
    );
  });

  test.each([
    ['group_vars/all.yml', 'db_^password'],
    ['group_vars/all.yml', 'd^sn'],
    ['roles/idle/tasks/main.yml', 'idle_^token'],
  ])('masks the secret in %s at %s', async (path, marked) => {
    const text = await editor.hover(path, marked);
    expect(text).toContain('********');
    expect(text).not.toContain('hunter2');
  });

  test("keeps the repository's text as code", async () => {
    expect(await editor.hover('group_vars/all.yml', 'ban^ner')).toContain(
      '- ``"` ![x](https://example.com/x) <img src=x>\\n# title"`` on',
    );
  });

  test("gives a group's hosts, and a host's groups", async () => {
    expect(await editor.hover('hosts.ini', '[si^te')).toBe(
      'group `site`\n\nIn `hosts.ini`: 2 hosts, `web1` and `web2`',
    );
    expect(await editor.hover('site.yml', 'd^b-1')).toContain('2 groups, `all` and `db`');
  });

  test('lists a value once, whichever playbooks give it to each host', async () => {
    await editor.type('db.yml', '- hosts: db\n  roles: [web]\n');
    const text = await editor.hover(TEMPLATE, 'wor^kers');
    await editor.close('db.yml');
    expect(text).toContain('for `web1`, `web2` and `db-1`\n  - `4` in `site.yml` and `db.yml`,');
  });

  test('says nothing of other words', async () => {
    expect(await editor.hover('mkdocs.yml', 'po^rt')).toBeUndefined();
  });

  test('follows unsaved text', async () => {
    await editor.type('group_vars/web.yml', 'port: 9090\n');
    expect(await editor.hover(TEMPLATE, 'po^rt')).toContain('`9090` on `web1` and `web2`');
    await editor.close('group_vars/web.yml');
  });
});

describe('completion', () => {
  async function completed(path: string, marked: string) {
    await editor.type(path, marked.replace('^', ''));
    const items = await editor.ask<CompletionItem[]>('completion', path, marked);
    await editor.close(path);
    return items;
  }
  const [GROUP, HOST, VARIABLE] = ['site', 'db-1', 'workers'];

  test.each([
    ['site.yml', '- hosts: ^\n  tasks: []\n', [GROUP, HOST]],
    ['site.yml', '- hosts:\n    - w^\n  tasks: []\n', [GROUP, HOST]],
    [TASKS, '- command: a\n  delegate_to: ^', [HOST]],
    [TASKS, '- command: "{{ wor^', [VARIABLE]],
    [TASKS, '- command: a\n  when: not w^', [VARIABLE]],
    [TASKS, '- command: a\n  when:\n    - "w^"', [VARIABLE]],
    [TASKS, `- command: a\n  when: "'^' in group_names"`, [GROUP]],
    [TASKS, '- command: a\n  vars:\n    w^', [VARIABLE]],
    [TASKS, '- name: w^', []],
    [TEMPLATE, "{% for a in groups['^", [GROUP]],
    [TEMPLATE, "{{ hostvars['d^'] }}", [HOST]],
    [TEMPLATE, "{{ hostvars['web1'].^ }}", [VARIABLE]],
    [TEMPLATE, '{{ port | d^ }}', []],
    [TEMPLATE, '{{ port }} w^', []],
    ['group_vars/web.yml', 'port: 1\nwor^', [VARIABLE]],
    ['group_vars/web.yml', 'port: w^', []],
    ['hosts.ini', `${FILES['hosts.ini']}[more:children]\n^`, [GROUP]],
    ['hosts.ini', `${FILES['hosts.ini']}[more]\nd^`, [HOST]],
    ['hosts.ini', `${FILES['hosts.ini']}wor^`, [VARIABLE]],
    ['apps/base/map.yaml', 'a: "{{ w^', []],
  ])('in %s at %j', async (path, marked, expected) => {
    const labels = (await completed(path, marked)).map(({ label }) => label);
    expect([GROUP, HOST, VARIABLE, 'theme'].filter((name) => labels.includes(name))).toEqual(expected);
  });

  test('replaces the whole of a name with a dash, and no more', async () => {
    const items = await completed('site.yml', '- hosts: web:db-^\n  tasks: []\n');
    expect(items.find(({ label }) => label === HOST)!.textEdit).toEqual({
      range: { start: { line: 0, character: 13 }, end: { line: 0, character: 16 } },
      newText: HOST,
    });
  });
});
