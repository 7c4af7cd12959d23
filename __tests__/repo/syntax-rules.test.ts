import { testRule } from '../support/rule-tester.js';

const inventory = (path: string, text: string) => ({
  'ansible.cfg': `[defaults]\ninventory = ${path}\n`,
  [path]: text,
});

const json = (text: string) => inventory('hosts.json', text);

testRule('syntax/json', {
  valid: {
    'one line without a line break': json('{"web":{"hosts":{"web1":null}}}'),
    'tabs and CRLF': json('{\r\n\t"web": {"hosts": {"web1": {}}}\r\n}\r\n'),
    "another tool's file with comments": { ...json('{"web":{"hosts":{"web1":null}}}'), 'tsconfig.json': '{\n// a\n}' },
  },
  invalid: {
    'a brace that is never closed': { files: json('{"web": {"hosts": {"web1": null}}\n'), at: ['hosts.json:1'] },
  },
});

const toml = (text: string) => inventory('hosts.toml', `[web.hosts.web1]\n${text}\n`);

testRule('syntax/toml', {
  valid: {
    'a literal string and a comment': toml("ansible_user = 'deploy' # for now"),
    'a list over several lines': toml('zones = [\n  "a",\n  "b",\n]'),
    "another tool's broken file": { ...toml(''), 'pyproject.toml': '[project\n' },
  },
  invalid: {
    'a quote that is never closed': { files: toml('ansible_user = "deploy'), at: ['hosts.toml:2'] },
    'a key twice': { files: toml('zone = "a"\nzone = "b"'), at: ['hosts.toml:3'] },
  },
});

const HOSTS = 'web:\n  hosts:\n    web1:\n';

testRule('syntax/heredoc', {
  valid: {
    'a heredoc inside a value': inventory(
      'hosts.yml',
      `${HOSTS}      setup: |\n        cat > a.yml <<EOF\n        EOF\n`,
    ),
    'the command in a comment': inventory('hosts.yml', `# cat > hosts.yml <<EOF\n${HOSTS}`),
  },
  invalid: {
    'a quoted delimiter': {
      files: inventory('hosts.yml', `cat <<'EOF' > hosts.yml\n${HOSTS}EOF\n`),
      at: ['hosts.yml:1'],
    },
  },
});
