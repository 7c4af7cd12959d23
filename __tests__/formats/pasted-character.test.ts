import { testRule } from '../support/rule-tester.js';

const vars = (text: string) => ({
  'ansible.cfg': '[defaults]\ninventory = hosts.ini\n',
  'hosts.ini': '[web]\nweb1\n',
  'group_vars/web.yml': text,
});

testRule('syntax/pasted-character', {
  valid: {
    'prose and comments': vars('motd: It\u2019s the \u201cweb\u201d\u00a0tier \u2013 be kind # \u201cnote\u201d\n'),
    'a dash that opens a sentence': vars('motd: \u2013 be kind\n'),
    'quoted text': vars('mark: "\u201cquoted\u201d\u00a0"\n'),
  },
  invalid: {
    'curly quotes around a value': {
      files: vars('user: \u201cdeploy\u201d\n'),
      at: ['group_vars/web.yml:1'],
      severity: 'warning',
      message: 'curly quote (U+201C)',
      fixed: { 'group_vars/web.yml': 'user: "deploy"\n' },
    },
    'indentation by non-breaking spaces': {
      files: vars('ntp:\n\u00a0\u00a0server: a\n'),
      at: ['group_vars/web.yml:2'],
      severity: 'error',
      fixed: { 'group_vars/web.yml': 'ntp:\n  server: a\n' },
    },
    'one after a colon or a value': {
      files: vars('ntp:\n  server:\u00a0a\nuser: b\u200b\n'),
      at: ['group_vars/web.yml:2', 'group_vars/web.yml:3'],
    },
    'one that turns a whole file into text': { files: vars('stage:\u00a0qa\n'), at: ['group_vars/web.yml:1'] },
    'a typographic dash before an item': {
      files: vars('packages:\n  \u2013 nginx\n'),
      at: ['group_vars/web.yml:2'],
      fixed: { 'group_vars/web.yml': 'packages:\n  - nginx\n' },
    },
    'indentation by both kinds of space': {
      files: vars('a:\n\u00a0 \u00a0 b: 1\n'),
      at: ['group_vars/web.yml:2'],
      fixed: { 'group_vars/web.yml': 'a:\n    b: 1\n' },
    },
    'an invisible character in an INI inventory': {
      files: { 'hosts.ini': '[web]\nweb1 ansible_user=deploy\u200b\nweb2 # \u200b\n' },
      at: ['hosts.ini:2'],
      fixed: { 'hosts.ini': '[web]\nweb1 ansible_user=deploy\nweb2 # \u200b\n' },
    },
    'curly quotes around text with a colon': {
      files: vars('pools:\n  - \u201crange: a\u201d\n'),
      at: ['group_vars/web.yml:2'],
      fixed: { 'group_vars/web.yml': 'pools:\n  - "range: a"\n' },
    },
    'one in an embedded file': {
      files: vars('files:\n  a.yml: |\n    user: \u2018a\u2019\n'),
      at: ['group_vars/web.yml:3'],
    },
  },
});
