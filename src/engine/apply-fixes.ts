import type { Finding } from '../core/finding.js';
import { groupBy } from '../core/collections.js';
import { diskWorkspace } from '../workspace/disk.js';
import { decode, encode } from '../core/encoding.js';
import type { SourceFile } from '../core/source-file.js';
import { UsageError } from '../core/usage-error.js';
import type { Workspace } from '../workspace/workspace.js';
import { check } from './check.js';
import type { CheckOptions } from './options.js';
import type { Report } from './report.js';

export interface FixOptions extends CheckOptions {
  /** Also apply the fixes that guess at intent. */
  readonly unsafe?: boolean;
}

export interface FixResult {
  /** The findings that were fixed. */
  readonly fixed: readonly Finding[];
  /** A check of the fixed files. */
  readonly report: Report;
}

/** Fixing a syntax error uncovers what it hid, which may have fixes of its own. */
const MOST_PASSES = 20;

interface Splice {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Checks, writes the fixes into the files, and checks again until none is left. Only the faulty bytes change. */
export async function applyFixes(options: FixOptions = {}): Promise<FixResult> {
  const fixed: Finding[] = [];
  const tried = new Set<string>();
  const originals = new Map<string, string>();
  for (let pass = 0; ; pass += 1) {
    const report = await check(options);
    const workspace = options.workspace ?? diskWorkspace(options.root ?? '.');
    const attempt = ({ fingerprint, line }: Finding): string => `${fingerprint}:${line}`;
    const fixable = report.findings.filter(
      (finding) => finding.fix && (finding.fix.safe || options.unsafe) && !tried.has(attempt(finding)),
    );
    const chosen = pass < MOST_PASSES ? withoutClashes(fixable, workspace) : new Map<Finding, Splice[]>();
    if (chosen.size === 0) {
      // Two guesses can undo each other.
      const isUndone = [...originals].every(([path, text]) => workspace.read(path)?.text === text);
      return { fixed: isUndone ? [] : fixed, report };
    }

    for (const [file, splices] of groupBy([...chosen.values()].flat(), (splice) => splice.file)) {
      if (!originals.has(file.path)) originals.set(file.path, file.text);
      write(workspace, file, splices);
    }
    for (const finding of chosen.keys()) {
      tried.add(attempt(finding));
      fixed.push(finding);
    }
  }
}

/** Two fixes on one line may undo each other, so the second waits for the next pass. */
function withoutClashes(findings: readonly Finding[], workspace: Workspace): Map<Finding, Splice[]> {
  const taken = new Set<string>();
  const chosen = new Map<Finding, Splice[]>();
  for (const finding of findings) {
    const edits = finding.fix?.edits ?? [];
    const lines = edits.flatMap(({ file, line, endLine }) =>
      Array.from({ length: endLine - line + 1 }, (_, index) => `${file}:${line + index}`),
    );
    const splices = edits.flatMap(({ text, ...range }) => {
      const file = workspace.read(range.file);
      const canHold = file && decode(encode(text, file.encoding))?.text === text;
      return canHold
        ? [
            {
              file,
              text: text.replace(/\r?\n/g, file.lineEnding),
              start: file.offset(range),
              end: file.offset({ line: range.endLine, column: range.endColumn }),
            },
          ]
        : [];
    });
    if (splices.length === 0 || splices.length < edits.length || lines.some((line) => taken.has(line))) continue;
    for (const line of lines) taken.add(line);
    chosen.set(finding, splices);
  }
  return chosen;
}

function write(workspace: Workspace, file: SourceFile, splices: readonly Splice[]): void {
  if (!workspace.store.write)
    throw new UsageError('This workspace cannot be written to, so nothing can be fixed in it.');
  let text = '';
  let copiedTo = 0;
  for (const splice of splices.toSorted((left, right) => left.start - right.start)) {
    text += file.text.slice(copiedTo, splice.start) + splice.text;
    copiedTo = splice.end;
  }
  try {
    workspace.store.write(file.path, encode(text + file.text.slice(copiedTo), file.encoding));
  } catch (error) {
    throw new UsageError(
      `${file.path} cannot be written, and is unchanged: ${error instanceof Error ? error.message : ''}`,
      { cause: error },
    );
  }
  workspace.forget(file.path);
}
