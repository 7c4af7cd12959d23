import { folderOf, resolveInside } from '../../../core/paths.js';
import { entriesAt } from '../../../core/value.js';
import { baseRevision, type Db } from '../../../workspace/query.js';
import { estates } from '../../discovery/estate.js';
import { documentOf } from '../../playbooks/files.js';
import { playbookIndex } from '../../playbooks/index.js';
import type { Play, PlayRead } from '../../playbooks/model.js';
import type { Missing } from './absent-file.js';

/** An unguarded read in the play of a variable that only the file which was meant, or removed, defines. */
export function readLostWith(db: Db, play: Play, { searched }: Missing, meant?: string): PlayRead | undefined {
  const base = db.get(baseRevision);
  const paths = ['vars/', ''].flatMap((step) => resolveInside(folderOf(play.file.path), step + (meant ?? '')) ?? []);
  const [file] = [
    ...searched.flatMap((path) => base?.read(path) ?? []),
    ...paths.flatMap((path) => db.read(path) ?? []),
  ];
  const others = play.varsFiles.flatMap((each) => (each.state === 'found' ? [documentOf(each.target)] : []));
  const views = db.get(estates).flatMap((estate) => estate.views);
  const isHidden = views.some((view) => !view.hostsKnown || view.ingredients.notes.unseen.size > 0);
  if (
    isHidden ||
    others.some((root) => root?.kind !== 'map') ||
    play.run.references.some(({ state }) => state !== 'found')
  )
    return undefined;
  const index = db.get(playbookIndex);
  const isSetElsewhere = (name: string): boolean =>
    play.vars.some(({ entries }) => entries.has(name)) ||
    index.assignmentsOf(name).length > 0 ||
    index.isPassedAsExtra(name) ||
    db.get(estates).some((estate) => estate.definitionsOf(name).length > 0);
  return [...entriesAt(documentOf(file)).keys()]
    .flatMap((name) => play.reads.get(name) ?? [])
    .find(({ name, optional, conditional }) => !optional && !conditional && !isSetElsewhere(name));
}
