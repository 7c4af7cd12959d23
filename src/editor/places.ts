import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Location, Position } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Range } from '../core/finding.js';
import { SourceFile } from '../core/source-file.js';

const BYTE_ORDER_MARK = '\ufeff';

/** Nothing for an address that is not of a local file, such as that of a new buffer. */
export function fileOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** The file need not exist. */
export function withoutLinks(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return dirname(file) === file ? file : join(withoutLinks(dirname(file)), basename(file));
  }
}

interface OpenFile {
  readonly document: TextDocument;
  /** The same text as the engine sees it, which counts lines as git does. */
  readonly source: SourceFile;
  /** The length of the byte order mark, which only the editor may count. */
  readonly shift: number;
}

/** Translates between the engine's places and the editor's, for one repository. */
export class Places {
  readonly root: string;
  /** The root as the editor spells it. */
  private readonly shownRoot: string;
  private readonly open = new Map<string, OpenFile>();

  constructor(root: string) {
    this.shownRoot = root;
    this.root = withoutLinks(root);
  }

  /** From the root, of a file without links; nothing for one outside. */
  pathOf(file: string): string | undefined {
    const way = relative(this.root, file);
    return way.split(sep)[0] === '..' || isAbsolute(way) ? undefined : way.split(sep).join('/');
  }

  setOpen(path: string, document: TextDocument): void {
    const text = document.getText();
    const shift = Number(text.startsWith(BYTE_ORDER_MARK));
    this.open.set(path, { document, shift, source: new SourceFile(path, text.slice(shift)) });
  }

  setClosed(path: string): void {
    this.open.delete(path);
  }

  /** The path under which a document was opened: its file may be gone by now. */
  openedAs(uri: string): string | undefined {
    return [...this.open].find(([, { document }]) => document.uri === uri)?.[0];
  }

  uriOf(path: string): string {
    return this.open.get(path)?.document.uri ?? pathToFileURL(join(this.shownRoot, path)).href;
  }

  versionOf(path: string): number | undefined {
    return this.open.get(path)?.document.version;
  }

  locationOf({ file, line, column, endLine, endColumn }: Range): Location {
    const range = { start: this.positionOf(file, line, column), end: this.positionOf(file, endLine, endColumn) };
    return { uri: this.uriOf(file), range };
  }

  /** The start of a line. */
  lineOf(file: string, line: number): Location {
    return this.locationOf({ file, line, column: 1, endLine: line, endColumn: 1 });
  }

  offsetOf(file: SourceFile, position: Position): number {
    const open = this.open.get(file.path);
    if (open) return Math.max(open.document.offsetAt(position) - open.shift, 0);
    const { start, end } = file.lineSpan(position.line + 1);
    return Math.min(start + position.character, end);
  }

  private positionOf(path: string, line: number, column: number): Position {
    const open = this.open.get(path);
    return open
      ? open.document.positionAt(open.source.offset({ line, column }) + open.shift)
      : { line: line - 1, character: column - 1 };
  }
}
