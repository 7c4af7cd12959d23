import type { Finding, Fix } from '../core/finding.js';
import { linesTouched } from '../report/edited-lines.js';
import type { Locate } from '../report/markdown/finding.js';
import { encodePath } from '../report/plain.js';
import { memoize } from '../core/collections.js';
import type { SourceFile } from '../core/source-file.js';
import type { Workspace } from '../workspace/workspace.js';
import { mapLines } from './line-map.js';

export interface Tree {
  readonly commit: string;
  readonly workspace: Workspace;
}

/**
 * The checked tree as seen from the commit that GitHub shows. A test merge has other line numbers than
 * the head of its pull request wherever the base branch has changed the same file.
 */
export class HeadView {
  readonly head: Tree;
  private readonly checked: Tree;
  private readonly repositoryUrl: string;
  private readonly lineMapOf = memoize((file: SourceFile) => {
    const other = this.head.workspace.read(file.path);
    if (other?.text === file.text) return 'same';
    return other && mapLines(file.text, other.text);
  });

  constructor(checked: Tree, head: Tree, repositoryUrl: string) {
    this.checked = checked;
    this.head = head;
    this.repositoryUrl = repositoryUrl;
  }

  /** Links to the head, or to the checked commit for a line that only it has. */
  readonly locate: Locate = (file, line) => {
    const onHead = line === undefined ? undefined : this.lineOnHead(file, line);
    if (line === undefined || onHead !== undefined) return { line: onHead, url: this.url(this.head, file, onHead) };
    return { line, url: this.checked.commit === this.head.commit ? undefined : this.url(this.checked, file, line) };
  };

  /** The finding with the head's line numbers, or nothing if its line is not there. A fix whose lines differ is dropped. */
  translate(finding: Finding): Finding | undefined {
    const { file, excerpt } = finding;
    const line = this.lineOnHead(file, finding.line);
    if (line === undefined) return undefined;
    const shift = line - finding.line;
    const endsOnHead = this.lineOnHead(file, finding.endLine) === finding.endLine + shift;
    return {
      ...finding,
      line,
      endLine: endsOnHead ? finding.endLine + shift : line,
      endColumn: endsOnHead ? finding.endColumn : finding.column + 1,
      related: finding.related.map((place) => ({
        ...place,
        line: this.lineOnHead(place.file, place.line) ?? place.line,
      })),
      excerpt: excerpt && { ...excerpt, line: excerpt.line + shift },
      fix: finding.fix && this.shiftedFix(file, finding.fix, shift),
    };
  }

  private shiftedFix(file: string, { safe, edits }: Fix, shift: number): Fix | undefined {
    if (edits.length === 0 || edits.some((edit) => edit.file !== file)) return undefined;
    const { first, last } = linesTouched(edits);
    for (let line = first; line <= last; line += 1) if (this.lineOnHead(file, line) !== line + shift) return undefined;
    return { safe, edits: edits.map((edit) => ({ ...edit, line: edit.line + shift, endLine: edit.endLine + shift })) };
  }

  private lineOnHead(path: string, line: number): number | undefined {
    const file = this.checked.workspace.read(path);
    // A file that cannot be read has one finding, on its first line.
    if (!file) return line;
    const map = this.lineMapOf(file);
    return map === 'same' ? line : map?.get(line);
  }

  private url({ commit }: Tree, file: string, line: number | undefined): string {
    if (file === '.') return `${this.repositoryUrl}/tree/${commit}`;
    return `${this.repositoryUrl}/blob/${commit}/${encodePath(file)}${line === undefined ? '' : `#L${line}`}`;
  }
}
