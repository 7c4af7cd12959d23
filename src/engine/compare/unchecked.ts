import { compareText } from '../../core/collections.js';
import { listedFiles } from '../../repo/listing.js';
import { reasonToLeave } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import type { Report } from '../report.js';
import type { Comparison } from './comparison.js';

const CONFIGURATION = /\.(?:ya?ml|ini|toml|tfvars|cfg|conf|j2)$/i;
/** Settings of tools and of CI. */
const HIDDEN = /(?:^|\/)\./;

const topFolderOf = (path: string): string => path.slice(0, path.indexOf('/') + 1);

/**
 * The changed files that a reviewer might take the verdict to cover: those that were skipped, and configuration in a
 * top folder that holds checked files. An application's or a tool's own files are nobody's surprise.
 */
export function uncheckedChanges(
  head: Db,
  comparison: Comparison,
  { skipped, checked }: Report['files'],
  isWanted: (file: string) => boolean,
): string[] {
  const { validated } = head.get(listedFiles);
  const folders = new Set(checked.map(({ file }) => topFolderOf(file)).filter(Boolean));
  const nearby = head.files.filter(
    (path) => CONFIGURATION.test(path) && folders.has(topFolderOf(path)) && !HIDDEN.test(path),
  );
  return [...new Set([...skipped.map(({ file }) => file), ...nearby])]
    .filter((path) => !validated.has(head.realPath(path) ?? path) && isWanted(path))
    .filter((path) => comparison.fileChanged(path) && reasonToLeave(head, path) === undefined)
    .sort(compareText);
}
