import { memoize } from '../../../core/collections.js';
import { stringAt, valueAt, type MapValue } from '../../../core/value.js';
import { FREE_TEXT, listed, loopOf, mapsIn, textArgument } from '../../playbooks/actions.js';
import type { Play, Site, Task } from '../../playbooks/model.js';

function mayNotCount(node: MapValue): boolean {
  const loop = loopOf(node)?.value;
  return (
    ['ignore_errors', 'failed_when', 'rescue'].some((key) => node.entries.has(key)) ||
    listed(valueAt(node, 'tags')).some((tag) => /\bnever\b/.test(stringAt(tag)?.value ?? '')) ||
    (loop !== undefined && (loop.kind !== 'list' || loop.items.length === 0))
  );
}

const firstExit = memoize(({ run }: Play): number => {
  const exits = (task: Task): boolean =>
    task.module === 'meta' && /^end_/.test(textArgument(task, FREE_TEXT)?.value ?? '');
  return run.tasks.find(exits)?.index ?? Infinity;
});

/** Whether Ansible opens what lies at `site` when it loads the playbook, whatever conditions and tags say. */
export function isLoadedAtStart({ enclosing }: Site): boolean {
  return enclosing.every(({ kind }) => kind !== 'include');
}

/** Whether every host of the play comes to this task, and a failure there stops it. */
export function surelyRuns(play: Play, task: Task): boolean {
  return (
    task.conditions.length === 0 &&
    task.section !== 'handlers' &&
    task.index < firstExit(play) &&
    !mapsIn([play.node, task.node, ...task.enclosing.map(({ node }) => node)]).some(mayNotCount)
  );
}
