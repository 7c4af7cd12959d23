// Drives the bundled language server from a real headless Neovim, which must be on the PATH, set up by the manual's own lines.
// Usage: tsx scripts/oracles/neovim.ts
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const project = join(import.meta.dirname, '../..');
const [, setup] = /^```lua\n([^]*?)^```$/m.exec(readFileSync(join(project, 'docs/editors.md'), 'utf8')) ?? [];
if (setup === undefined) throw new Error('The manual has no lines for Neovim.');

const FILES = {
  'init.lua': setup,
  'my site/ansible.cfg': '[defaults]\ninventory = hosts\n',
  'my site/hosts': '[web]\nweb1 ansible_host=10.0.0.1 port=8080\n',
  'my site/site.yml': '- hosts: web\n  roles: [web]\n',
  'my site/roles/web/tasks/main.yml':
    '- { name: "😀", template: { src: a.j2, dest: /etc/a }, notify: restart nginx }\r\n',
  'my site/roles/web/templates/a.j2': '{{ port }}\n',
  'my site/roles/web/handlers/main.yml': '---\n- name: Restart nginx\n  service: { name: nginx, state: restarted }\n',
};

const home = mkdtempSync(join(tmpdir(), 'preflight-neovim-'));
for (const [path, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}
symlinkSync(join(project, 'dist/cli/index.js'), join(home, 'cluster-preflight'));
const { status, error } = spawnSync(
  'nvim',
  ['--headless', '-n', '-i', 'NONE', '-u', join(home, 'init.lua'), '-l', join(import.meta.dirname, 'neovim.lua')],
  {
    cwd: join(home, 'my site'),
    env: { ...process.env, PATH: `${home}${delimiter}${process.env.PATH ?? ''}`, XDG_STATE_HOME: home },
    stdio: 'inherit',
  },
);
rmSync(home, { recursive: true });
if (error) throw error;
process.exitCode = status ?? 1;
