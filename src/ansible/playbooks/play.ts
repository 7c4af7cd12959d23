import { groupBy, lazy } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import type { SourceFile } from '../../core/source-file.js';
import { itemsAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { listed, mapsIn } from './actions.js';
import { documentOf } from './files.js';
import type { Play, Playbook, PlayRead, Reference, Task, VariableRead } from './model.js';
import { readsInCondition, readsInTemplate, readsInValue } from './reads.js';
import { findPlaybook, findVarsFile } from './search.js';
import { TaskWalk } from './task-walk.js';
import { findTemplate, templateSources } from './template-sources.js';

function inPlay(read: VariableRead, conditional: boolean, guarded = false): PlayRead {
  const { name, testedForTruth, throughHostvars } = read;
  return {
    ...{ name, testedForTruth, throughHostvars, conditional, optional: read.optional || guarded },
    get at() {
      return read.at;
    },
  };
}

function readsOfTask(db: Db, task: Task): PlayRead[] {
  const inConditions = task.conditions.flatMap(readsInCondition);
  const guarded = new Set(inConditions.filter((read) => read.optional).map((read) => read.name));
  const first = task.conditions[0];
  const templates = templateSources(task).flatMap((name) => findTemplate(db, task, name) ?? []);
  const body = { ...task.node, entries: new Map([...task.node.entries].filter(([key]) => key !== 'when')) };
  const inBody = [...readsInValue(body), ...templates.flatMap(readsInTemplate)];
  const always = new Set(first ? readsInCondition(first).map((read) => read.name) : []);
  return [
    ...inConditions.map((read) => inPlay(read, !always.has(read.name), guarded.has(read.name))),
    ...inBody.map((read) => inPlay(read, first !== undefined, guarded.has(read.name))),
    ...[...task.vars, ...task.entryVars, ...task.parameters].flatMap(readsInValue).map((read) => inPlay(read, true)),
  ];
}

const readsOfPlay = defineQuery('reads of a play', (db, play: Play): Play['reads'] => {
  const roles = play.run.roleUses.flatMap(({ role }) => (role ? [...role.defaults, ...role.vars] : []));
  const keywords = [...play.node.entries].filter(([key]) => !/tasks$|^(handlers|vars|hosts)$/.test(key));
  const reads = [
    ...play.run.tasks.flatMap((task) => readsOfTask(db, task)),
    ...[...play.vars, ...new Set(roles), ...keywords.map(([, entry]) => entry.value)]
      .flatMap(readsInValue)
      .map((read) => inPlay(read, true)),
  ];
  return groupBy(reads, (read) => read.name);
});

const playsIn = (file: SourceFile): MapValue[] => mapsIn(itemsAt(documentOf(file)));
const shareAmong = (plays: number): number => Math.min(LIMITS.tasksInPlay, Math.ceil(LIMITS.tasksInPlaybook / plays));

const shortRun = defineQuery(
  'run of a play, within an equal share of its playbook',
  (db, node: MapValue) => new TaskWalk(db, node, shareAmong(itemsAt(documentOf(node.file)).length)),
);

const longPlaysIn = defineQuery(
  'number of long plays',
  (db, file: SourceFile) => playsIn(file).filter((node) => db.get(shortRun, node).isOutOfSteps).length,
);

/** Short plays leave their share to the long ones. */
const runOfPlay = defineQuery('run of a play', (db, node: MapValue) => {
  const run = db.get(shortRun, node);
  return run.isOutOfSteps ? new TaskWalk(db, node, shareAmong(db.get(longPlaysIn, node.file))) : run;
});

/** Of alternatives, Ansible takes the first that exists, so one that cannot be known hides the rest. The last is the one relied on. */
function chosenVarsFile(db: Db, entry: Value): Reference<SourceFile>[] {
  const tried = listed(entry).map((name) => findVarsFile(db, name));
  return [tried.find(({ state }) => state !== 'missing') ?? tried.at(-1) ?? []].flat();
}

function playOf(db: Db, node: MapValue, hosts: Value): Play {
  const varsFiles = listed(valueAt(node, 'vars_files')).flatMap((entry) => chosenVarsFile(db, entry));
  const loaded = lazy(() => varsFiles.map((each) => (each.state === 'found' ? documentOf(each.target) : undefined)));
  const play: Play = {
    ...{ file: node.file, node, hosts, varsFiles },
    get vars() {
      return mapsIn([...listed(valueAt(node, 'vars')), ...loaded()]);
    },
    get varsKnown() {
      return loaded().every((document) => document?.kind === 'map');
    },
    get run() {
      return db.get(runOfPlay, node);
    },
    get reads() {
      return db.get(readsOfPlay, play);
    },
  };
  return play;
}

/** The plays and imports of one file, in order. */
export const playbookIn = defineQuery('playbook', (db, file: SourceFile): Playbook => {
  return playsIn(file).flatMap((node): Playbook => {
    const imported = valueAt(node, 'import_playbook') ?? valueAt(node, 'ansible.builtin.import_playbook');
    if (imported) return [{ node, imports: findPlaybook(db, imported) }];
    const hosts = valueAt(node, 'hosts');
    const acts = [...node.entries.keys()].some((key) => /tasks$|^(roles|handlers|gather_facts)$/.test(key));
    return hosts && acts ? [playOf(db, node, hosts)] : [];
  });
});
