import { playbookIndex, type Play, type Task } from '../../ansible/playbooks/index.js';
import { Scope } from '../../ansible/playbooks/scope.js';
import { targetsOf } from '../../ansible/rendering/pairing.js';
import { mayRun } from '../../ansible/rendering/task-control.js';
import { forRendering } from '../../ansible/rendering/task-scope.js';
import { Resolver } from '../../ansible/templating/index.js';
import { stringAt, type Value } from '../../core/value.js';
import { findFiles } from '../../repo/documents.js';
import type { Db } from '../../workspace/query.js';
import { chartName, type HelmRelease } from './release.js';
import { merged } from './values.js';

/** The files are on the host that runs the task, and the earlier values in the cluster. */
const UNSEEN = ['values_files', 'set_values', 'reuse_values'];

function releaseOf({ args, node }: Task, resolve: (value: Value) => Value): HelmRelease[] {
  const argument = (...names: string[]): Value | undefined => {
    const [value] = names.flatMap((name) => args.get(name) ?? []);
    return value && resolve(value);
  };
  const state = argument('release_state', 'state');
  if (state && stringAt(state)?.value !== 'present') return [];
  const at = args.get('chart_ref') ?? node;
  const unseen = UNSEEN.some((name) => args.has(name)) ? 'unknown' : undefined;
  return [
    {
      form: 'ansible',
      chart: chartName(stringAt(argument('chart_ref'))?.value),
      version: stringAt(argument('chart_version')),
      namespace: stringAt(argument('release_namespace', 'namespace'))?.value,
      ...merged([unseen, argument('release_values', 'values')], at),
      skipsSchema: args.has('skip_schema_validation'),
      target: undefined,
      at,
    },
  ];
}

/** A chart is installed once for a cluster, so the first host of each inventory stands for all. */
function releasesOf(db: Db, play: Play, task: Task): HelmRelease[] {
  return targetsOf(play, db).flatMap(({ inventory, cohorts }) => {
    const host = cohorts[0]?.hosts[0];
    if (!host) return [];
    const resolver = new Resolver(inventory, forRendering(new Scope(db, inventory, play, task), task, new Map()));
    return resolver.once(task, host, new Map(), (variables, budget, resolve) =>
      mayRun(task, variables, budget, db.get(playbookIndex)) ? releaseOf(task, resolve) : [],
    );
  });
}

export function ansibleReleases(db: Db): HelmRelease[] {
  if (findFiles(db, ({ text }) => text.includes('chart_ref')).length === 0) return [];
  return db
    .get(playbookIndex)
    .plays.flatMap((play) =>
      play.run.tasks.filter(({ module }) => module === 'helm').flatMap((task) => releasesOf(db, play, task)),
    );
}
