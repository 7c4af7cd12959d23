import type { MapValue } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { isSameResult } from '../../workspace/same-result.js';
import type { Task } from '../playbooks/index.js';
import { variableCatalogue } from './catalogue.js';
import type { HostView, Knowledge } from './host-view.js';
import type { Shortfall } from './reach.js';
import { situationOf, TaskReads, type Search, type Situation } from './task-reads.js';
import { TemplateWalk } from './template-walk.js';

interface Walk {
  readonly situation: Situation;
  readonly searches: readonly Search[];
  /** What it asked, in order, and what it was told. */
  readonly known: readonly (readonly [string, Knowledge])[];
  readonly found: readonly Shortfall[];
}

const MOST_KEPT = 8;

function isSameKnowledge(left: Knowledge, right: Knowledge): boolean {
  if (left.state === 'set') return right.state === 'set' && left.value === right.value;
  if (left.state === 'unset') return right.state === 'unset' && isSameResult(left.rivals, right.rivals);
  return left.state === right.state;
}

function findsTheSame({ find, result }: Search, { searchPath }: Situation): boolean {
  const now = find(searchPath);
  return now.state === 'found' && result.state === 'found' && now.target === result.target;
}

function fits({ situation: earlier, searches }: Walk, situation: Situation): boolean {
  return (
    earlier.reach === situation.reach &&
    isSameResult(earlier.conditions, situation.conditions) &&
    isSameResult(earlier.loops, situation.loops) &&
    (isSameResult(earlier.searchPath, situation.searchPath) || searches.every((each) => findsTheSame(each, situation)))
  );
}

/**
 * A role's task runs in many plays, mostly with the same variables. A walk that gets the same answers asks the same questions,
 * so comparing with an earlier one asks the view only what a new walk would.
 */
const walkerOf = defineQuery<(task: Task, situation: Situation, view: HostView) => Walk, MapValue>(
  'walks of a task',
  (db) => {
    const catalogue = db.get(variableCatalogue);
    const walks: Walk[] = [];
    return (task, situation, view) => {
      const earlier = walks.findLast(
        (each) => fits(each, situation) && each.known.every((told) => isSameKnowledge(told[1], view.lookUp(told[0]))),
      );
      if (earlier) return earlier;
      const walk = new TemplateWalk(view, (name) => catalogue.isSetAnywhere(name));
      const reads = new TaskReads(db, task, walk);
      reads.read(situation);
      const made = { situation, searches: reads.searches, known: [...view.known], found: walk.found };
      if (walks.push(made) > MOST_KEPT) walks.shift();
      return made;
    };
  },
);

/** Gives what a task reads in vain, for each view of its variables. */
export function shortfallsOf(db: Db, task: Task, reach: number): (view: HostView) => readonly Shortfall[] {
  const walker = db.get(walkerOf, task.node);
  const situation = situationOf(task, reach);
  return (view) => walker(task, situation, view).found;
}
