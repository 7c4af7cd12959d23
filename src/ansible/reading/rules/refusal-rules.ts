import { defineRule, type Rule } from '../../../core/rule.js';
import { refusals, type Refusal } from '../notes.js';

const RULES: Record<Refusal['kind'], Pick<Rule, 'summary' | 'example'>> = {
  'undefined-group': {
    summary:
      'A group that an INI inventory lists as a child, or gives variables, is declared in that file or an earlier one.',
    example: {
      wrong: { 'hosts.ini': '[frontend]\nweb1\n\n[prod:children]\nfronted\n' },
      right: { 'hosts.ini': '[frontend]\nweb1\n\n[prod:children]\nfrontend\n' },
    },
  },
  'group-cycle': {
    summary: 'No group contains itself, directly or through its children.',
    example: {
      wrong: { 'hosts.ini': '[web]\nweb1\n\n[prod:children]\nweb\n\n[web:children]\nprod\n' },
      right: { 'hosts.ini': '[web]\nweb1\n\n[prod:children]\nweb\n' },
    },
  },
  'invalid-range': {
    summary: 'A range in a host pattern is one that Ansible can expand.',
    example: {
      wrong: { 'hosts.ini': '[web]\nweb[1-3] ansible_user=deploy\n' },
      right: { 'hosts.ini': '[web]\nweb[1:3] ansible_user=deploy\n' },
    },
  },
  'invalid-structure': {
    summary: 'The groups, hosts and sections of a YAML, JSON or TOML inventory have the shapes that Ansible reads.',
    example: {
      wrong: { 'hosts.yml': 'all:\n  hosts:\n    - web1\n    - web2\n' },
      right: { 'hosts.yml': 'all:\n  hosts:\n    web1:\n    web2:\n' },
    },
  },
  'wrong-format': {
    summary: "An inventory's name and ansible.cfg let Ansible read it in the format that it is written in.",
    example: {
      wrong: { 'hosts.ini': 'all:\n  hosts:\n    web1:\n' },
      right: { 'hosts.yml': 'all:\n  hosts:\n    web1:\n' },
    },
  },
  'invalid-vars-file': {
    summary: 'A variables file is a YAML mapping of names to values.',
    example: {
      given: { 'hosts.ini': '[web]\nweb1\n' },
      wrong: { 'group_vars/web.yml': 'http_port=8080\n' },
      right: { 'group_vars/web.yml': 'http_port: 8080\n' },
    },
  },
};

/** The readers word what Ansible refuses; each of these rules passes on one kind. */
export const refusalRules = Object.entries(RULES).map(([kind, description]) =>
  defineRule({
    id: `ansible/${kind}`,
    on: refusals,
    severity: 'error',
    ...description,
    check(refusal, report) {
      if (refusal.kind === kind) report(refusal);
    },
  }),
);
