import { groupBy, memoize } from '../../../core/collections.js';
import { replaceWithin } from '../../../core/fix.js';
import { isWithin } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { toPlain, valueAt, type MapValue, type StringValue, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { baseRevision, defineQuery, type Db } from '../../../workspace/query.js';
import { ansibleLayout } from '../../discovery/layout.js';
import { actionOf, listed, nodesIn } from '../../playbooks/actions.js';
import { documentOf } from '../../playbooks/files.js';
import type { Play } from '../../playbooks/model.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { playbookIn } from '../../playbooks/play.js';
import { ownPlays, runFiles } from '../../playbooks/run-files.js';
import { changing } from '../example.js';
import { surelyRuns } from './certainty.js';
import { handlersOf } from './handlers.js';

const NEVER_CHANGES =
  /^(?:debug|assert|fail|set_fact|stat|slurp|find|meta|setup|wait_for|pause|(?:include|import)\w*)$/;

interface Notification {
  readonly name: StringValue;
  readonly play: Play;
  readonly isSure: () => boolean;
}

const notifiedBy = memoize((node: Value): StringValue[] =>
  listed(valueAt(node, 'notify')).filter(
    (name): name is StringValue => name.kind === 'string' && name.value !== '' && !hasTemplate(name.value),
  ),
);

function mayChange(task: MapValue): boolean {
  const said = valueAt(task, 'changed_when');
  return said ? !/^"?(?:false|no)"?$/i.test(JSON.stringify(toPlain(said))) : !NEVER_CHANGES.test(actionOf(task).module);
}

const unreachedTasks = defineQuery('unreached task files by role', (db) =>
  groupBy(db.get(runFiles), ({ kind, reached, role }) => (kind === 'tasks' && !reached ? role : undefined)),
);

function notificationsIn(db: Db, play: Play): Notification[] {
  const reached = play.run.tasks.flatMap((task) => {
    // A task's own `notify` replaces that of a block or an import.
    const nodes = [...task.enclosing.filter(({ kind }) => kind !== 'include').map(({ node }) => node), task.node];
    const notifier = nodes.findLast((node) => valueAt(node, 'notify'));
    const names = notifier && mayChange(task.node) ? notifiedBy(notifier) : [];
    return names.map((name) => ({ name, play, isSure: () => surelyRuns(play, task) }));
  });
  // An include such as "{{ ansible_os_family }}.yml" opens one of its role's other files.
  const roles = play.run.includes.flatMap(({ reference, task }) =>
    reference.kind === 'tasks' && reference.state === 'unknown' && task.role ? [task.role.path] : [],
  );
  const possible = [...new Set(roles)]
    .flatMap((role) => db.get(unreachedTasks).get(role) ?? [])
    .flatMap(({ file }) => nodesIn(documentOf(file)).filter(mayChange).flatMap(notifiedBy));
  return [...reached, ...possible.map((name) => ({ name, play, isSure: () => false }))];
}

/** Whether a play of the same playbook answered this before the change, and so no absent role does. */
function wasAnswered(db: Db, { play, name }: Notification): boolean {
  const base = db.get(baseRevision);
  const file = base?.read(play.file.path);
  const hosts = JSON.stringify(toPlain(play.hosts));
  const plays = base && file ? base.get(playbookIn, file).filter((entry) => 'hosts' in entry) : [];
  const same = plays.filter((each) => JSON.stringify(toPlain(each.hosts)) === hosts);
  const absentIn = ({ run }: Play): string[] =>
    run.roleUses.flatMap(({ role, reference }) => (role ? [] : reference.name));
  return (
    same.length > 0 &&
    same.every(
      (each) =>
        base?.get(handlersOf, each).answers(name.value) &&
        absentIn(play).every((role) => absentIn(each).includes(role)),
    )
  );
}

const differsByOneWord = (long: string, short: string): boolean => {
  const words = long.split(' ');
  return words.length > 3 && words.some((_, index) => words.toSpliced(index, 1).join(' ') === short);
};

/** A handler of the task's own role with nearly that name, which nothing notifies. No absent role explains that. */
function idleNearHandler(db: Db, { play, name }: Notification): string | undefined {
  const notified = new Set(play.run.tasks.flatMap(({ node }) => notifiedBy(node)).map(({ value }) => value));
  const role = play.run.tasks.find(({ node }) => node.file === name.file)?.role;
  const idle = [...db.get(handlersOf, play).names]
    .filter(([other, { file }]) => role && isWithin(file.path, role.path) && !notified.has(other))
    .map(([other]) => other)
    // Galaxy's roles have the usual names, in either case.
    .filter((other) => other.toLowerCase() !== name.value.toLowerCase());
  return (
    didYouMean(name.value, idle, 'object') ??
    idle.find((other) => differsByOneWord(name.value, other) || differsByOneWord(other, name.value))
  );
}

const unanswered = defineQuery('notifications that no handler answers', (db) => {
  const all = db.get(ownPlays).flatMap((play) => notificationsIn(db, play));
  const faults = [...groupBy(all, ({ name }) => name)].flatMap(([name, uses]) => {
    const unheard = uses.filter(({ play }) => !db.get(handlersOf, play).answers(name.value));
    const failing = unheard.filter(
      (use) =>
        db.get(handlersOf, use.play).isComplete || wasAnswered(db, use) || idleNearHandler(db, use) !== undefined,
    );
    const sure = failing.find(({ isSure }) => isSure());
    // Under a condition, the task may run only in the plays that have the handler.
    const use = sure ?? (unheard.length === uses.length ? failing[0] : undefined);
    return use && isOwnContent(db, name.file.path) ? [use] : [];
  });
  // One handler answers all that a role, or a playbook, notifies by one name. A typo is corrected in each place.
  const roleOf = new Map(faults.length > 0 ? db.get(runFiles).map(({ file, role }) => [file, role]) : []);
  const alike = groupBy(faults, (use) => {
    const { file, value } = use.name;
    const meant = didYouMean(value, db.get(handlersOf, use.play).names.keys(), 'object') ?? idleNearHandler(db, use);
    return meant === undefined ? `${roleOf.get(file) ?? file.path}\0${value}` : use;
  });
  return [...alike.values()].map((same) => {
    const use = same.find(({ isSure }) => isSure()) ?? same[0];
    return { db, ...use, others: same.filter((each) => each !== use).map(({ name }) => name) };
  });
});

const notifying = (name: string): string =>
  `- hosts: web\n  tasks:\n    - copy: { content: "on", dest: /etc/chrony.conf }\n      notify: ${name}\n  handlers:\n    - name: Restart chrony\n      service: { name: chrony, state: restarted }\n`;

export default defineRule({
  id: 'ansible/missing-handler',
  on: unanswered,
  severity: 'error',
  summary: 'Each notification matches a handler of its play, by name or by topic.',
  example: changing('site.yml', notifying('restart chrony'), notifying('Restart chrony')),
  check({ db, name, play, isSure, others }, report) {
    const { names, deaf, isComplete } = db.get(handlersOf, play);
    const typoOf = didYouMean(name.value, names.keys(), 'object');
    const meant = typoOf ?? idleNearHandler(db, { name, play, isSure });
    const wrapper = deaf.get(name.value);
    const isList = name.value.includes(',') && name.value.split(',').every((part) => names.has(part.trim()));
    const isFatal = !db.get(ansibleLayout).settingsFor(play.file.path).toleratesMissingHandlers;
    const advice = wrapper
      ? ' Notify the tasks inside a block or an import_tasks, but the name of an include_tasks itself.'
      : isList
        ? ' A comma does not separate names: write a list.'
        : '';
    const near = wrapper ?? names.get(meant ?? '');
    report({
      at: name,
      severity: isFatal && isComplete && !wrapper && (isSure() || typoOf !== undefined) ? 'error' : 'warning',
      message: `No handler of the play is named ${quote(name.value)} or listens to it${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
      help: `When this task reports a change, Ansible ${isFatal ? 'stops the whole run with' : 'only warns'} "The requested handler was not found".${advice}`,
      related: [
        near ? { at: near, message: 'the nearest name' } : { at: play.hosts, message: 'the play' },
        ...others.map((at) => ({ at, message: 'It is notified here too' })),
      ],
      fix: meant === undefined ? undefined : replaceWithin(name, name.value, meant, 'unsafe'),
      instances: [name, ...others].map(({ file }) => file.path),
      identity: name.value,
    });
  },
});
