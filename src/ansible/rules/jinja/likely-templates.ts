import { childOf, folderOf, isWithin } from '../../../core/paths.js';
import type { SourceFile } from '../../../core/source-file.js';
import { LIMITS } from '../../../core/limits.js';
import { filesAt } from '../../../repo/files.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { actionOf } from '../../playbooks/actions.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { runFiles, taskFiles, type TaskFile } from '../../playbooks/run-files.js';
import { literalParts, matchesParts } from '../../playbooks/wildcards.js';

export const changesSyntax = ({ node }: TaskFile): boolean =>
  [...actionOf(node).args.keys()].some((key) => key.endsWith('_string'));

function pathsUnder(db: Db, folder: string, depth = 0): string[] {
  return (depth < LIMITS.includeDepth ? db.list(folder) : []).flatMap((name) => {
    const path = childOf(folder, name);
    if (db.linkText(path) !== undefined) return [];
    return db.kind(path) === 'folder' ? pathsUnder(db, path, depth + 1) : [path];
  });
}

const templatePaths = defineQuery('files of a templates folder', (db, folder: string) => pathsUnder(db, folder));

/** The `.j2` files of the nearest `templates` folder that fit a name with variables in it. */
function fitting(db: Db, { searchPath: [home = ''], reference, node }: TaskFile): string[] {
  if (!isWithin(folderOf(node.file.path), home)) return [];
  const folder = childOf(home, 'templates');
  const parts = literalParts(reference.name.replace(/^(?:\.\.?\/)?templates\//, ''));
  return db
    .get(templatePaths, folder)
    .filter((path) => /\.(?:j2|jinja2?)$/.test(path) && matchesParts(parts, path.slice(folder.length + 1)));
}

/** Templates that no task names outright, but that a `src` with variables may. */
export const likelyTemplates = defineQuery('templates that variables may name', (db): SourceFile[] => {
  const uses = db
    .get(taskFiles)
    .filter(
      ({ kind, reference }) => kind === 'template' && reference.state === 'unknown' && reference.reason === 'template',
    );
  const left = new Set([
    ...db.get(runFiles).map(({ file }) => file.path),
    ...uses.filter(changesSyntax).flatMap((use) => fitting(db, use)),
  ]);
  const paths = new Set(uses.flatMap((use) => fitting(db, use)));
  return filesAt(
    db,
    [...paths].filter((path) => !left.has(path) && isOwnContent(db, path)),
  );
});
