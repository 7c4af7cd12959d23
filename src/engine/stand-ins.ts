import { memoize } from '../source/collections.js';
import { SourceFile } from '../source/source-file.js';
import type { Workspace } from '../source/workspace.js';
import type { Detection } from './run-rules.js';

const SCRIPT =
  /\.(sh|bash|mk)$|(^|\/)(Makefile|Jenkinsfile|Vagrantfile|[jJ]ustfile|Taskfile\.ya?ml|\.gitlab-ci\.yml)$|^\.github\/workflows\//;
/** sed's `s/TEXT/...$VARIABLE/`, with any usual delimiter. */
const SUBSTITUTION = /(?<=["'\s;])s([/|#,@~%+!])((?:\\.|(?!\1)[^\\\n]){5,200})\1(?:(?!\1)[^\n$]){0,200}\$/g;
const MOST_STAND_INS = 1000;
const LONGEST_LINE = 1000;

/** The texts that the repository's scripts replace with the value of a variable. */
const standInsOf = memoize((workspace: Workspace): readonly string[] => {
  const found = workspace.files
    .filter((path) => SCRIPT.test(path))
    .flatMap((path) => {
      const file = workspace.sniff(path);
      if (!(file instanceof SourceFile) || !/\bsed\b/.test(file.text)) return [];
      return [...file.text.matchAll(SUBSTITUTION)].map(([, , pattern = '']) => pattern.replace(/\\(.)/g, '$1'));
    });
  return [...new Set(found)].slice(0, MOST_STAND_INS);
});

/** Whether a built-in rule's finding is about text that a script replaces, and that the installer therefore never sees. */
export function isOnStandIn({ finding, source }: Detection, workspace: Workspace): boolean {
  if (finding.url === undefined || finding.line !== finding.endLine || standInsOf(workspace).length === 0) return false;
  const line = source.lineText(finding.line);
  const [start, end] = [finding.column - 1, finding.endColumn - 1];
  const others = finding.related.map((place) => workspace.read(place.file)?.lineText(place.line) ?? '');
  const isInvolved = (text: string): boolean =>
    line.slice(Math.max(start - text.length + 1, 0), end + text.length - 1).includes(text) ||
    others.some((other) => other.includes(text));
  return [line, ...others].every(({ length }) => length <= LONGEST_LINE) && standInsOf(workspace).some(isInvolved);
}
