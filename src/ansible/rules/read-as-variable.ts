import { groupBy } from '../../core/collections.js';
import { defineRule } from '../../core/rule.js';
import { entriesAt, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import type { Definition } from '../inventory.js';
import { changing, YAML } from './example.js';

interface Mistake {
  readonly applies: (definition: Definition) => boolean;
  readonly message: (name: string, owner: string) => string;
  readonly help: string;
}

const TWO_HOSTS = (indent: string): string =>
  `web:\n  hosts:\n    web1:\n      ansible_host: 10.0.0.11\n${indent}web2:\n${indent}  ansible_host: 10.0.0.12\n`;

function holdsNames(value: Value): boolean {
  const entries = [...entriesAt(value).values()];
  return entries.length > 0 && entries.every((entry) => entry.value.kind === 'null' || entry.value.kind === 'map');
}

/** As `web1` and `web2` are. */
function areOfOneSeries(left: string, right: string): boolean {
  return left !== right && left.replace(/\d+/g, '0') === right.replace(/\d+/g, '0');
}

const MISTAKES: readonly Mistake[] = [
  {
    applies: ({ name, value }) => name === 'vars' && entriesAt(value).size > 0,
    message: (_, owner) => `"vars" is itself read as a variable of ${owner}, so the names under it are not set`,
    help: 'Only a group in an inventory file has a "vars" section. Remove "vars", and move these variables up one level.',
  },
  {
    applies: ({ name, value, layer }) =>
      (name === 'hosts' || name === 'children') && layer.startsWith('inline') && holdsNames(value),
    message: (name, owner) => `${name} is read as a variable of ${owner}, so what it lists is not in the inventory`,
    help: 'It belongs directly under a group, level with "vars". A group goes under "children", never under "hosts".',
  },
  {
    applies: ({ name, value, layer, owner = '' }) =>
      layer === 'inline-host' &&
      (value.kind === 'null' ? areOfOneSeries(name, owner) : entriesAt(value).has('ansible_host')),
    message: (name, owner) => `${name} is indented under the host ${owner}, so it is a variable and not a host`,
    help: 'Ansible gives no warning, and no play reaches it. Indent it level with the other hosts; a group goes under "children".',
  },
];

export default defineRule({
  id: 'ansible/read-as-variable',
  on: estates,
  severity: 'warning',
  summary: 'No host or section is indented so that Ansible reads it as a variable.',
  supersedes: ['ansible/reserved-variable', 'ansible/invalid-variable-name'],
  example: changing(YAML, TWO_HOSTS('      '), TWO_HOSTS('    ')),
  check(estate, report) {
    for (const [name, definitions] of estate.definitions()) {
      const nested = definitions.filter(({ value }) => value.kind === 'map' || value.kind === 'null');
      for (const [{ message, help }, same] of groupBy(nested, (each) =>
        MISTAKES.find(({ applies }) => applies(each)),
      )) {
        // Templates read `vars` for what Ansible keeps in it; any other name that they read is the repository's own.
        if (name !== 'vars' && estate.playbooks.readsOf(name).length > 0) continue;
        for (const { at, owner = 'every host' } of same)
          report({ at, message: message(quote(name), quote(owner)), help });
      }
    }
  },
});
