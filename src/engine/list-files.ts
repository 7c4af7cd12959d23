import { compareText } from '../core/collections.js';
import { listedFiles, rejectedTogether } from '../repo/listing.js';
import type { Db } from '../workspace/query.js';
import type { Judgement } from './judge.js';
import { NOT_RECOGNISED, skippedFiles } from './near-misses.js';
import type { Report } from './report.js';

type Listing = readonly [file: string, words: string];

/** Why each file that the user named is left alone, should no system have taken it. */
function unrecognised(db: Db, paths: readonly string[]): Listing[] {
  return paths
    .filter((path) => db.realPath(path) === path && db.kind(path) !== 'folder')
    .map((path) => {
      const opened = db.sniff(path);
      return [path, 'reason' in opened ? opened.reason : NOT_RECOGNISED];
    });
}

/** The files of a rejected inventory whose errors all lie outside the paths, and which would therefore seem clean. */
function unjudged(head: Db, errorFiles: ReadonlySet<string>, isWanted: (file: string) => boolean): Listing[] {
  return head.get(rejectedTogether).flatMap((files) => {
    const causes = [...files].filter((file) => errorFiles.has(file));
    if (causes.length === 0 || causes.some(isWanted)) return [];
    return [...files].map((file): Listing => [
      file,
      `its values cannot be judged until the error in ${causes[0] ?? ''} is fixed`,
    ]);
  });
}

/** What was checked, scanned and skipped among the wanted files. */
export function listFiles(
  head: Db,
  { fresh, existing, suppressed }: Judgement,
  paths: readonly string[],
  isWanted: (file: string) => boolean,
): Report['files'] {
  const sorted = (files: Iterable<Listing>): Listing[] =>
    [...files].filter(([file]) => isWanted(file)).sort(([left], [right]) => compareText(left, right));
  const findings = [...fresh, ...existing, ...suppressed].map(({ finding }) => finding);
  const errorFiles = new Set(findings.filter(({ severity }) => severity === 'error').map(({ file }) => file));
  const hidden = new Map(unjudged(head, errorFiles, isWanted));
  const places = findings.flatMap((finding) => [finding, ...finding.related]);
  const noted = new Set([...paths, ...places.map(({ file }) => file)]);

  const listed = head.get(listedFiles);
  const validated = sorted(listed.validated)
    .filter(([file]) => !hidden.has(file))
    .map(([file, kind]) => ({ file, kind }));
  const isScanned = ({ file }: { file: string }): boolean => listed.scanned.has(file) && !noted.has(file);
  const scanned = validated.filter(isScanned);
  const left = [...unrecognised(head, paths), ...head.get(skippedFiles)].filter(
    ([file]) => !listed.validated.has(file),
  );
  return {
    checked: validated.filter((listing) => !isScanned(listing)),
    ...(scanned.length > 0 && { scanned }),
    skipped: sorted(new Map([...left, ...hidden])).map(([file, reason]) => ({ file, reason })),
  };
}
