import type { Severity } from '../../../core/finding.js';
import type { SourceFile } from '../../../core/source-file.js';
import { itemsAt, valueAt, type MapValue, type Value } from '../../../core/value.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { BLOCK_SECTIONS, listed, mapsIn } from '../../playbooks/actions.js';
import { documentOf } from '../../playbooks/files.js';
import { ownPlays, runFiles, type RunFileKind } from '../../playbooks/run-files.js';

export const TASK_LISTS = ['pre_tasks', 'tasks', 'post_tasks', 'handlers'];

interface Written {
  readonly kind: 'play' | 'playbook import' | 'block' | 'task' | 'role';
  readonly node: MapValue;
}

/** A play, block, task or role entry, once, where it is written. */
export interface Step extends Written {
  readonly db: Db;
  readonly mayBeHandler: boolean;
  /** For a fault that stops the playbook from loading. */
  readonly atLoad: Severity;
  /** For a fault in its conditions: an error only if a play surely comes to it. */
  readonly whenReached: Severity;
  /** For a fault that shows when it runs: an error only if it surely does, and its failure counts. */
  readonly whenRun: Severity;
}

function tasksIn(list: Value | undefined): Written[] {
  return mapsIn(itemsAt(list)).flatMap((node): Written[] =>
    BLOCK_SECTIONS.some((section) => node.entries.has(section))
      ? [{ kind: 'block', node }, ...BLOCK_SECTIONS.flatMap((section) => tasksIn(valueAt(node, section)))]
      : [{ kind: 'task', node }],
  );
}

function rolesIn(list: Value | undefined): Written[] {
  return mapsIn(itemsAt(list)).map((node) => ({ kind: 'role', node }));
}

export const isPlaybookImport = ({ entries }: MapValue): boolean =>
  [...entries.keys()].some((key) => /(?:^|\.)(?:import_playbook|include)$/.test(key));

function playsIn(document: Value | undefined): Written[] {
  return mapsIn(itemsAt(document)).flatMap((node): Written[] =>
    isPlaybookImport(node)
      ? [{ kind: 'playbook import', node }]
      : [
          { kind: 'play', node },
          ...rolesIn(valueAt(node, 'roles')),
          ...TASK_LISTS.flatMap((section) => tasksIn(valueAt(node, section))),
        ],
  );
}

const READERS: Partial<Record<RunFileKind, (document: Value | undefined) => Written[]>> = {
  playbook: playsIn,
  tasks: tasksIn,
  handlers: tasksIn,
  meta: (document) => rolesIn(valueAt(document, 'dependencies')),
};

const isNever = (node: Value): boolean =>
  listed(valueAt(node, 'tags')).some((tag) => tag.kind === 'string' && /\bnever\b/.test(tag.value));
const forgives = (node: Value): boolean => ['ignore_errors', 'rescue'].some((key) => valueAt(node, key));

/** The tasks that nothing around them guards, the handlers, and the files that load whatever the conditions say. */
const reach = defineQuery('how plays reach tasks', (db) => {
  const [unguarded, handlers, ordinary] = [new Set<Value>(), new Set<Value>(), new Set<Value>()];
  const loaded = new Set<SourceFile>();
  for (const play of db.get(ownPlays))
    for (const { node, enclosing, section } of play.run.tasks) {
      const around = [play.node, ...enclosing.map((frame) => frame.node)];
      const isOpen = !around.some((each) => valueAt(each, 'when') ?? (isNever(each) || forgives(each)));
      (section === 'handlers' ? handlers : ordinary).add(node);
      if (isOpen && section !== 'handlers' && !isNever(node)) unguarded.add(node);
      if (isOpen || !enclosing.some(({ kind }) => kind === 'include')) loaded.add(node.file);
    }
  return { unguarded, handlers, ordinary, loaded };
});

const runFilesBySource = defineQuery(
  'files of runs by source',
  (db) => new Map(db.get(runFiles).map((each) => [each.file, each])),
);

type Standing = readonly [
  kind: Step['kind'],
  node: MapValue,
  mayBeHandler: boolean,
  isLoaded: boolean,
  isUnguarded: boolean,
];

/** As lists, so that the steps of a file are made anew only if something here differs. */
const standingsIn = defineQuery('how plays reach the steps of a file', (db, file: SourceFile): Standing[] => {
  const { unguarded, handlers, ordinary, loaded } = db.get(reach);
  const { kind, reached } = db.get(runFilesBySource).get(file) ?? {};
  const isLoaded = reached === true && (kind === 'playbook' || kind === 'meta' || loaded.has(file));
  return ((kind && READERS[kind]?.(documentOf(file))) ?? []).map(({ kind: stepKind, node }) => [
    stepKind,
    node,
    handlers.has(node) || !ordinary.has(node),
    isLoaded,
    unguarded.has(node),
  ]);
});

const errorIf = (isSure: boolean): Severity => (isSure ? 'error' : 'warning');

const stepsIn = defineQuery('steps of a file', (db, file: SourceFile): Step[] =>
  db.get(standingsIn, file).map(([kind, node, mayBeHandler, isLoaded, isUnguarded]) => ({
    db,
    node,
    kind,
    mayBeHandler,
    atLoad: errorIf(isLoaded),
    whenReached: errorIf(isUnguarded),
    whenRun: errorIf(isUnguarded && !node.entries.has('when') && !forgives(node)),
  })),
);

export const steps = defineQuery('steps of runs', (db): Step[] =>
  db.get(runFiles).flatMap(({ file, kind }) => (READERS[kind] ? db.get(stepsIn, file) : [])),
);
