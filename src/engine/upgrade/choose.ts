import { isInstalled } from '../../cluster/cluster.js';
import { environments, type Environment } from '../../cluster/fleet/environments.js';
import { upgraders, type Upgrader } from '../../cluster/upgrade.js';
import { isWithin } from '../../core/paths.js';
import { UsageError } from '../../core/usage-error.js';
import { listOf, quote } from '../../core/wording.js';
import { hiddenFiles } from '../../repo/listing.js';
import type { Db } from '../../workspace/query.js';
import { suggestion } from '../config/mistake.js';
import { shownName } from '../masking/names.js';

const MOST_NAMED = 20;

const namesOf = (some: readonly Environment[]): string =>
  listOf(
    some.map(({ name }) => quote(shownName(name))),
    'or',
    MOST_NAMED,
  );

export function upgraderFor(db: Db, installer: string): Upgrader {
  const all = db.get(upgraders);
  const upgrader = all.find((each) => each.installer === installer);
  if (upgrader) return upgrader;
  const known = listOf(
    all.map((each) => each.installer),
    'and',
    Infinity,
  );
  throw new UsageError(`There are no upgrade routes for ${installer}, only for ${known}.`);
}

function named(all: readonly Environment[], wanted: string): Environment[] {
  const path = wanted.replace(/^\.\/|\/$/g, '');
  const exact = all.filter(({ name, cluster }) => [name, cluster.name, cluster.path].includes(path));
  return exact.length > 0 ? exact : all.filter(({ cluster }) => isWithin(cluster.path, path));
}

/** The cluster of that name or at that path or, with neither, the installer's only one. */
export function chooseCluster(db: Db, installer: string, wanted: string | undefined): Environment {
  const all = db.get(environments).filter(({ cluster }) => isInstalled(cluster));
  const candidates = wanted === undefined ? all : named(all, wanted);
  const [chosen, ...others] = candidates.filter(({ cluster }) => cluster.installer === installer);
  if (chosen && others.length === 0) return chosen;
  if (chosen) throw new UsageError(`Name one ${installer} cluster: ${namesOf([chosen, ...others])}.`);
  if (candidates.length > 0) {
    const used = listOf([...new Set(candidates.map(({ cluster }) => cluster.installer))]);
    const subject = wanted === undefined ? 'This repository' : `The cluster ${quote(wanted)}`;
    throw new UsageError(`${subject} uses ${used}, not ${installer}. A move to another installer cannot be planned.`);
  }
  const faults = db.get(hiddenFiles).size > 0 ? ' Some files have faults: "cluster-preflight check" shows them.' : '';
  if (wanted === undefined || all.length === 0) throw new UsageError(`The repository describes no cluster.${faults}`);
  const meant = suggestion(
    wanted,
    all.map(({ name }) => shownName(name)),
  );
  throw new UsageError(`There is no cluster ${quote(wanted)}.${meant || ` Use ${namesOf(all)}.`}${faults}`);
}
