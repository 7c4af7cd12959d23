import { isUnfilled } from '../../core/classify.js';
import { replaceWithin } from '../../core/fix.js';
import { childOf, folderOf, isWithin, nameOf, resolveInside } from '../../core/paths.js';
import { SourceFile } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import type { StringValue } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { openWhole } from '../../repo/documents.js';
import { listSkipped } from '../../repo/listing.js';
import type { Db } from '../../workspace/query.js';
import type { Gap } from '../target.js';
import { faults, type Site } from './faults.js';

const REMOTE = /^(?:[a-z+]+:\/\/|git::|[\w.-]+@[\w.-]+[:/]|(?:[\w-]+\.)+[a-z]{2,}[:/][^/]+\/)|\?(?:ref|version)=/i;

/** Where an entry leads. `path` has its links resolved. */
export type Place =
  | { readonly is: 'file' | 'folder'; readonly path: string }
  | { readonly is: 'missing'; readonly path: string }
  | { readonly is: 'remote' | 'above-root' | 'unsupported' };

export function locate(db: Db, folder: string, entry: string): Place {
  const path = resolveInside(folder, entry);
  const [kind, real] = path === undefined ? [] : [db.kind(path), db.realPath(path)];
  if (real !== undefined && (kind === 'file' || kind === 'folder')) return { is: kind, path: real };
  if (REMOTE.test(entry)) return { is: 'remote' };
  if (path === undefined && entry.startsWith('../') && !isUnfilled(entry, 'expanded')) return { is: 'above-root' };
  if (path === undefined || (isUnfilled(entry, 'expanded') && !entry.includes('*'))) return { is: 'unsupported' };
  const opened = db.sniff(path);
  return 'cause' in opened && opened.cause === 'missing' ? { is: 'missing', path } : { is: 'unsupported' };
}

/** The first step of a path that is not there, and the name beside it that was probably meant. */
function nearMiss(db: Db, path: string, written: string): { step: string; meant: string | undefined } {
  let absent = path;
  while (absent !== '' && !db.kind(folderOf(absent))) absent = folderOf(absent);
  const step = nameOf(absent);
  const rest = path.slice(absent.length);
  const names = db.list(folderOf(absent)).filter((name) => !written.includes(name) || name.length < step.length);
  const fitting = names.filter((name) => db.kind(childOf(folderOf(absent), name) + rest));
  const sameStem = fitting.filter((name) => name.split('.')[0] === step.split('.')[0]);
  return { step, meant: didYouMean(step, fitting) ?? (sameStem.length === 1 ? sameStem[0] : undefined) };
}

/** Notes an absent path, and says what kind of gap a place is that cannot be read. */
export function gapAt(db: Db, at: StringValue, place: Place): Gap {
  if (place.is === 'above-root')
    db.note(faults, {
      kind: 'missing-file',
      at,
      entry: at.value,
      isAboveRoot: true,
      message: `${quote(at.value)} leads out of the repository`,
      help: 'Flux and Argo CD fetch only the repository, so the build would stop at this entry. Check the number of "../".',
      identity: at.value,
    });
  if (place.is !== 'missing') return { kind: place.is === 'remote' ? 'remote' : 'unsupported', at };
  const { step, meant } = nearMiss(db, place.path, at.file.text.replace(/#.*/g, ''));
  const advice = at.value.includes('*')
    ? 'Kustomize does not expand wildcards: list each file.'
    : meant?.toLowerCase() === step.toLowerCase()
      ? 'Upper and lower case differ on Linux.'
      : 'Correct the path, add the file, or remove the entry.';
  db.note(faults, {
    kind: 'missing-file',
    at,
    path: place.path,
    entry: at.value,
    message: `${quote(at.value)} does not exist${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    help: `The build would stop with "no such file or directory", and nothing in it would be applied. ${advice}`,
    fix: meant ? replaceWithin(at, step, meant, 'unsafe') : undefined,
    identity: at.value,
  });
  return { kind: 'broken', at };
}

export function noteIfOutside({ db, folder }: Site, at: StringValue, path: string): void {
  if (isWithin(path, folder)) return;
  db.note(faults, {
    kind: 'outside-folder',
    at,
    message: `The file ${quote(at.value)} is outside the folder of this kustomization`,
    help: 'The build would stop with "security; file is not in or below". Give the file a kustomization of its own and list that folder, or build with --load-restrictor LoadRestrictionsNone.',
    identity: at.value,
  });
}

/** The text of a file that exists, unless it is binary, encrypted or too large. */
export function textOfFile(db: Db, path: string): SourceFile | undefined {
  const opening = db.sniff(path);
  if (opening instanceof SourceFile) return openWhole(db, opening);
  listSkipped(db, path, opening.reason);
  return undefined;
}

/** The file that an entry names, or the gap that it leaves. */
export function fileAt(site: Site, at: StringValue, entry = at.value): SourceFile | Gap {
  const place = locate(site.db, site.folder, entry);
  if (place.is !== 'file') return gapAt(site.db, { ...at, value: entry }, place);
  noteIfOutside(site, at, place.path);
  return textOfFile(site.db, place.path) ?? { kind: 'unsupported', at };
}
