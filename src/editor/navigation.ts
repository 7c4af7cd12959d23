import {
  CompletionItemKind,
  MarkupKind,
  type CompletionItem,
  type Hover,
  type Location,
  type Position,
} from 'vscode-languageserver';
import type { Span } from '../core/source-file.js';
import { rangeOf } from '../engine/locate.js';
import { namedAt, nameSources } from '../repo/names.js';
import type { Db } from '../workspace/query.js';
import { hoverText } from './hover.js';
import type { Held } from './repositories.js';

/** A place that the editor asks about. */
export interface Cursor {
  readonly db: Db;
  readonly at: Span;
  readonly locate: (span: Span) => Location;
}

export async function cursorAt({ repository, path }: Held, position: Position): Promise<Cursor | undefined> {
  const db = await repository.db();
  const file = db.read(path);
  if (!file) return undefined;
  const { places } = repository;
  const offset = places.offsetOf(file, position);
  return { db, at: file.span(offset, offset), locate: (span) => places.locationOf(rangeOf(span)) };
}

export function definitions({ db, at, locate }: Cursor): Location[] {
  return namedAt(db, at).definitions.map(locate);
}

export function references({ db, at, locate }: Cursor, withDefinitions: boolean): Location[] {
  const named = namedAt(db, at);
  return [...(withDefinitions ? named.definitions : []), ...named.uses].map(locate);
}

export function hover({ db, at, locate }: Cursor): Hover | null {
  const { mention } = namedAt(db, at);
  const value = mention && hoverText(db, mention);
  return mention && value ? { contents: { kind: MarkupKind.Markdown, value }, range: locate(mention.at).range } : null;
}

export function completions({ db, at, locate }: Cursor): CompletionItem[] {
  return db
    .get(nameSources)
    .flatMap((source) => source.suggestions?.(db, at) ?? [])
    .flatMap(({ kind, names, at: word }) => {
      const { range } = locate(word);
      return names.map((label) => ({
        label,
        kind: kind === 'variable' ? CompletionItemKind.Variable : CompletionItemKind.Value,
        detail: kind,
        textEdit: { range, newText: label },
      }));
    });
}
