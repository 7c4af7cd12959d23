import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.js';
import { ancestorsOf, childOf, folderOf, nameOf } from '../../../core/paths.js';
import { didYouMean } from '../../../core/suggest.js';
import { byNearness } from '../../../repo/nearness.js';
import { baseRevision, defineQuery, type Db } from '../../../workspace/query.js';

const filesByName = defineQuery('files by name', (db) => groupBy(db.files, nameOf));
const stemOf = (name: string): string => name.replace(/(?:\.(?:ya?ml|json|j2|jinja2?))+$/, '');

function nearName(name: string, names: readonly string[]): string | undefined {
  const [only, ...more] = names.filter((other) => stemOf(other) === stemOf(name));
  if (only !== undefined) return more.length === 0 ? only : undefined;
  // The ending adds length, but no room for a typo.
  const bare = (each: string): string => each.replace(/(?<=.)\.[a-z0-9]{1,8}(?:\.j2)?$/, '');
  const meant = didYouMean(name, names, 'object');
  if (meant === undefined || bare(meant) === bare(name)) return meant;
  return didYouMean(bare(name), [bare(meant)], 'host-or-group') === undefined ? undefined : meant;
}

/** `name` with a typo in one of its steps corrected, if that leads somewhere. */
function respelt(db: Db, name: string, path: string): string | undefined {
  const absent = [path, ...ancestorsOf(path)].findLast((step) => !db.kind(step)) ?? path;
  const meant = nearName(nameOf(absent), db.list(folderOf(absent)));
  const rest = path.slice(absent.length);
  if (meant === undefined || !`/${name}`.endsWith(`/${nameOf(absent)}${rest}`)) return undefined;
  const kind = db.kind(childOf(folderOf(absent), meant) + rest);
  if (!kind || (kind === 'folder' && nameOf(name).includes('.'))) return undefined;
  return name.slice(0, name.length - rest.length - nameOf(absent).length) + meant + rest;
}

export interface FileEvidence {
  /** The base revision had it. */
  readonly isRemoved: boolean;
  /** What to write instead. */
  readonly meant: string | undefined;
  /** The one file of that name nearby, where Ansible does not look. */
  readonly elsewhere: string | undefined;
}

/** What the repository and the change say about a file that is at none of the paths `searched`. */
export function evidenceOnFile(db: Db, written: string, searched: readonly string[], from: string): FileEvidence {
  const name = written.replace(/\/+$/, '');
  const base = db.get(baseRevision);
  const lost = base && searched.find((path) => base.kind(path));
  const text = lost === undefined ? undefined : base?.read(lost)?.text;
  const renamed = text ? db.files.find((path) => !base?.kind(path) && db.read(path)?.text === text) : undefined;
  const namesakes = (db.get(filesByName).get(nameOf(name)) ?? []).filter((path) => path !== from);
  const { near } = byNearness(namesakes, (path) => path)(from);
  const meant =
    renamed !== undefined && lost !== undefined
      ? posix.join(folderOf(name), posix.relative(`/${folderOf(lost)}`, `/${renamed}`))
      : searched.map((path) => respelt(db, name, path)).find((each) => each !== undefined);
  return { isRemoved: lost !== undefined, meant, elsewhere: near.length === 1 ? near[0] : undefined };
}
