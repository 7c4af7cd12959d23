import { folderOf, nameOf } from '../../../core/paths.js';
import { stringAt, valueAt, type StringValue } from '../../../core/value.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { listed } from '../../playbooks/actions.js';
import { documentOf } from '../../playbooks/files.js';
import type { Play, Task } from '../../playbooks/model.js';
import { runFiles } from '../../playbooks/run-files.js';
import { literalParts, matchesParts } from '../../playbooks/wildcards.js';

/** The notifications that a play answers. */
export interface Handlers {
  /** Names and topics, each with the place that gives it. */
  readonly names: ReadonlyMap<string, StringValue>;
  /** Names of imports and blocks, and of the tasks inside an include: none of these can be notified. */
  readonly deaf: ReadonlyMap<string, StringValue>;
  /** False if the play may have handlers that the files do not show. */
  readonly isComplete: boolean;
  answers(notification: string): boolean;
}

/** The folders of unreached task files that use roles, which an include with a templated name may open. */
const foldersUsingRoles = defineQuery('unreached tasks that use roles', (db) => {
  const users = db.get(runFiles).filter(({ reached, file }) => !reached && /(?:include|import)_role/.test(file.text));
  return new Set(users.map(({ role, file }) => role ?? folderOf(file.path)));
});

function isDeaf({ module, enclosing }: Task): boolean {
  const inHandlers = enclosing.filter(({ node }) => node.kind === 'map' && node.entries.has('include_tasks'));
  return module === 'import_tasks' || inHandlers.some(({ node }) => /(?:^|\/)handlers\//.test(node.file.path));
}

export const handlersOf = defineQuery('handlers of a play', (db, { run }: Play): Handlers => {
  const [names, deaf] = [new Map<string, StringValue>(), new Map<string, StringValue>()];
  for (const task of run.tasks.filter(({ section }) => section === 'handlers')) {
    const name = stringAt(task.node, 'name');
    const around = task.enclosing.map(({ node }) => node);
    for (const topic of [task.node, ...around].flatMap((node) => listed(valueAt(node, 'listen'))))
      if (topic.kind === 'string') names.set(topic.value, topic);
    if (name) (isDeaf(task) ? deaf : names).set(name.value, name);
    for (const { kind, node } of task.enclosing) {
      const wrapper = kind === 'block' && node.file === task.node.file ? stringAt(node, 'name') : undefined;
      if (wrapper) deaf.set(wrapper.value, wrapper);
    }
  }
  const patterns = [...names.keys()].filter(hasTemplate).map(literalParts);
  const roles = new Set(run.roleUses.map(({ reference }) => nameOf(reference.name).replace(/.*\./, '')));
  const hides = ({ reference, task }: (typeof run.includes)[number]): boolean =>
    reference.state !== 'found' &&
    reference.kind !== 'include_vars' &&
    (task.section === 'handlers' ||
      reference.kind === 'role-file' ||
      [...db.get(foldersUsingRoles)].some((folder) => task.role === undefined || folder === task.role.path));
  const isBroken = [...run.files].some(
    ([file, kind]) =>
      kind !== 'variables' &&
      !/^(?:list|map|null)$/.test(documentOf(file)?.kind ?? '') &&
      /^[ \t]*[^\s#-]|^- /m.test(file.text),
  );
  const has = (name: string): boolean => names.has(name) || patterns.some((parts) => matchesParts(parts, name));
  return {
    names,
    deaf,
    isComplete: !run.limitReached && !isBroken && run.roleUses.every(({ role }) => role) && !run.includes.some(hides),
    answers(notification) {
      const [, role = '', name = ''] = /^(\S+) : (.*)$/.exec(notification) ?? [];
      return has(notification) || (roles.has(nameOf(role).replace(/.*\./, '')) && has(name));
    },
  };
});
