import { site, type Case } from './case.js';

const ALL = 'group_vars/all.yml';
const rule = 'ansible/removed-variable';
const says = /'listen_port' is undefined/;

function showing(expression: string, keywords = ''): ReturnType<typeof site> {
  return site(`tasks:\n  - debug:\n      msg: "{{ ${expression} }}"\n    ${keywords}`);
}

/** The change removes `listen_port`, and keeps `others`. */
function removal(name: string, given: Case['given'], others = 'workers: 1\n'): Case {
  const whole = { [ALL]: `listen_port: 80\n${others}` };
  return { rule, name, given, before: whole, wrong: { [ALL]: others }, right: whole, says };
}

function harmless(name: string, given: Case['given'], others?: string): Case {
  const { wrong = {}, ...rest } = removal(name, given, others);
  return { ...rest, right: wrong };
}

const cases: readonly Case[] = [
  removal('an argument', showing('listen_port')),
  removal('a condition', showing('1', 'when: listen_port > 1')),
  removal('through a value', showing('url'), 'url: "web:{{ listen_port }}"\n'),
  removal('a default that comes too late', showing('(listen_port + 1) | default(1)')),
  harmless('a default on the value', showing('url | default(1)'), 'url: "web:{{ listen_port }}"\n'),
  harmless('an untaken side', showing('workers or listen_port')),
  harmless('an empty loop', showing('listen_port', 'loop: []')),
  {
    rule: 'ansible/missing-key',
    name: 'an item of a loop',
    severity: 'warning',
    wrong: showing('item.port', 'loop: [{port: 1}, {host: a}]'),
    right: showing('item.port', 'loop: [{port: 1}, {host: a, port: 2}]'),
    says: /has no attribute 'port'/,
  },
];

export default cases;
