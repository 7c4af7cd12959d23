import { rejectedInventories } from '../ansible/index.js';
import { compareText } from '../source/collections.js';
import type { Analysis } from './context.js';
import type { Judgement } from './judge.js';
import { NOT_RECOGNISED } from './near-misses.js';
import type { Report } from './report.js';

type Listing = readonly [file: string, words: string];

/** Why each file that the user named is left alone, should no system have taken it. */
function unrecognised({ workspace }: Analysis, paths: readonly string[]): Listing[] {
  return paths
    .filter((path) => workspace.realPath(path) === path && workspace.kind(path) !== 'folder')
    .map((path) => {
      const opened = workspace.sniff(path);
      return [path, 'reason' in opened ? opened.reason : NOT_RECOGNISED];
    });
}

/** The files of a rejected inventory whose errors all lie outside the paths, and which would therefore seem clean. */
function unjudged(head: Analysis, errorFiles: ReadonlySet<string>, isWanted: (file: string) => boolean): Listing[] {
  return head.all(rejectedInventories).flatMap(({ files }) => {
    const causes = [...files].filter((file) => errorFiles.has(file));
    if (causes.length === 0 || causes.some(isWanted)) return [];
    return [...files].map((file): Listing => [
      file,
      `its values cannot be judged until the error in ${causes[0] ?? ''} is mended`,
    ]);
  });
}

/** What was checked, scanned and skipped among the wanted files. */
export function listFiles(
  head: Analysis,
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

  const validated = sorted(head.checkedFiles)
    .filter(([file]) => !hidden.has(file))
    .map(([file, kind]) => ({ file, kind }));
  const isScanned = ({ file }: { file: string }): boolean => head.scannedFiles.has(file) && !noted.has(file);
  const scanned = validated.filter(isScanned);
  const left = [...unrecognised(head, paths), ...head.skippedFiles].filter(([file]) => !head.checkedFiles.has(file));
  return {
    checked: validated.filter((listing) => !isScanned(listing)),
    ...(scanned.length > 0 && { scanned }),
    skipped: sorted(new Map([...left, ...hidden])).map(([file, reason]) => ({ file, reason })),
  };
}
