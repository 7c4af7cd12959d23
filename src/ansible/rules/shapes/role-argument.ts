import { groupBy } from '../../../core/collections.js';
import { childOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import {
  entriesAt,
  isScalar,
  itemsAt,
  stringAt,
  toPlain,
  valueAt,
  type Entry,
  type MapValue,
  type Value,
} from '../../../core/value.js';
import { kindOf, listOf, quote } from '../../../core/wording.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { inventories } from '../../discovery/registry.js';
import { actionOf, listed, mapsIn } from '../../playbooks/actions.js';
import { documentOf } from '../../playbooks/files.js';
import { playbookIndex, selectHosts } from '../../playbooks/index.js';
import { ownPlays } from '../../playbooks/run-files.js';
import { Scope } from '../../playbooks/scope.js';
import { rolePart } from '../../playbooks/search.js';
import { changing, GROUP_VARS } from '../example.js';
import { BOOLEAN_TEXT } from './invalid-argument.js';

const FAILS = 'The role stops at once with "Validation of arguments failed".';

/** What Ansible cannot convert to each type. */
const REFUSED: Readonly<Record<string, (value: Value) => boolean>> = {
  int: (value) =>
    !isScalar(value) || (value.kind === 'string' && Number.isNaN(Number(value.value.replaceAll('_', '')))),
  bool: (value) => !isScalar(value) || !BOOLEAN_TEXT.test(String(value.value)),
  dict: (value) => value.kind !== 'map' && !(value.kind === 'string' && /[={]/.test(value.value)),
  list: (value) => value.kind === 'map',
};

const optionsOfRole = defineQuery('argument specs of a role', (db, role: string) => {
  const [file] = ['meta/argument_specs', 'meta/main'].flatMap((part) => db.get(rolePart, childOf(role, part)));
  return entriesAt(documentOf(file), 'argument_specs', 'main', 'options');
});

/** Each call of a role's main tasks that Ansible validates, with the first task inside. */
const validatedCalls = defineQuery('validated calls of roles', (db) =>
  db.get(ownPlays).flatMap((play) =>
    play.run.roleUses.flatMap(({ role, name, site }) => {
      const options = role && db.get(optionsOfRole, role.path);
      const entry = site.enclosing.at(-1);
      if (!options?.size || !entry) return [];
      const args = entry.kind !== 'role' && entry.node.kind === 'map' ? actionOf(entry.node).args : undefined;
      if (args?.has('tasks_from') || args?.has('rolespec_validate')) return [];
      const task = play.run.tasks.find((each) => each.role === role && each.enclosing.includes(entry));
      return task ? [{ db, play, task, name, options, isGuarded: site.conditions.length > 0 }] : [];
    }),
  ),
);

/** Completes "must be", if the value is not. */
function unmet(option: Value, value: Value): string | undefined {
  if (value.kind === 'unknown' || value.kind === 'null' || (value.kind === 'string' && hasTemplate(value.value)))
    return;
  const type = stringAt(option, 'type')?.value ?? 'str';
  if (Object.hasOwn(REFUSED, type) && REFUSED[type]?.(value)) return `of type ${type}, but is ${kindOf(value)}`;
  const choices = itemsAt(option, 'choices').flatMap((choice) => (isScalar(choice) ? String(choice.value) : []));
  const isJudged = choices.length > 0 && type === 'str' && value.kind === 'string';
  return isJudged && !choices.includes(value.value) && !choices.some(hasTemplate) && !BOOLEAN_TEXT.test(value.value)
    ? listOf(choices.map(quote), 'or')
    : undefined;
}

interface Fault {
  readonly at: Value;
  readonly path: string;
  /** Follows the path in a sentence. */
  readonly says: string;
}

const isRequired = (option: Value): boolean => {
  const required = valueAt(option, 'required');
  return required !== undefined && toPlain(required) === true;
};

function faultsOfMapping(options: ReadonlyMap<string, Entry>, map: MapValue, path: string): Fault[] {
  if ([...map.entries.keys()].some(hasTemplate) || [...options.values()].some(({ value }) => valueAt(value, 'aliases')))
    return [];
  const given = [...map.entries].flatMap(([name, { key, value }]): Fault[] => {
    const option = options.get(name)?.value;
    return option
      ? faultsOf(option, value, `${path}.${name}`)
      : [{ at: key, path: `${path}.${name}`, says: 'is not an option' }];
  });
  const lacking = [...options].filter(([name, { value }]) => isRequired(value) && !map.entries.has(name));
  // A misspelt key is one fault.
  return given.length > 0
    ? given
    : lacking.map(([name]) => ({ at: map, path: `${path}.${name}`, says: 'is required' }));
}

function faultsOf(option: Value, value: Value, path: string): Fault[] {
  const demand = unmet(option, value);
  if (demand !== undefined) return [{ at: value, path, says: `must be ${demand}` }];
  const options = entriesAt(option, 'options');
  const holdsMappings = ['type', 'elements'].some((key) => stringAt(option, key)?.value === 'dict');
  return options.size > 0 && holdsMappings
    ? mapsIn(listed(value)).flatMap((map) => faultsOfMapping(options, map, path))
    : [];
}

export default defineRule({
  id: 'ansible/role-argument',
  on: validatedCalls,
  severity: 'error',
  summary: "Each host has the values that a role's `argument_specs` ask for.",
  example: changing(GROUP_VARS, 'proxy_mode: udp\n', 'proxy_mode: tcp\n', {
    'site.yml': '- hosts: web\n  roles: [proxy]\n',
    'roles/proxy/tasks/main.yml': '- debug: { var: proxy_mode }\n',
    'roles/proxy/meta/argument_specs.yml':
      'argument_specs:\n  main:\n    options:\n      proxy_mode:\n        choices: [http, tcp]\n',
  }),
  check({ db, play, task, name: role, options, isGuarded }, report) {
    const roleName = quote(stringAt(role)?.value ?? '');
    for (const inventory of db.get(inventories)) {
      const hosts = selectHosts(inventory, play.hosts) ?? [];
      if (hosts.length === 0) continue;
      const scope = new Scope(db, inventory, play, task);
      for (const [name, { key, value: option }] of options) {
        if (db.get(playbookIndex).isPassedAsExtra(name)) continue;
        const related = [{ at: key, message: 'the role declares it here' }];
        const answers = hosts.map((host) => ({ host, answer: scope.lookUp(host, name) }));
        const sure = groupBy(answers, ({ answer }) =>
          answer.state === 'defined' && !answer.doubt ? answer.winner.value : undefined,
        );
        for (const { at, path, says } of [...sure.keys()].flatMap((value) => faultsOf(option, value, name)))
          report({
            ...{ at, related, identity: path, severity: isGuarded ? 'warning' : 'error' },
            message: `For the role ${roleName}, ${quote(path)} ${says}`,
            help: `${FAILS} Correct the value, or the role's argument_specs.`,
          });
        const lacking = answers
          .filter(({ answer }) => answer.state === 'undefined')
          .map(({ host }) => quote(host.name));
        if (isRequired(option) && lacking.length > 0 && !isGuarded)
          report({
            ...{ at: role, related, identity: name, severity: 'warning' },
            message: `The role ${roleName} requires ${quote(name)}, which is not set for ${listOf(lacking)}`,
            help: `${FAILS} Set it for these hosts, unless it is given with -e.`,
          });
      }
    }
  },
});
