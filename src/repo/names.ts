import { traceToFile, type Span } from '../core/source-file.js';
import { defineCollection, type Db } from '../workspace/query.js';
import { filesAt } from './files.js';

export type NameKind = 'variable' | 'group' | 'host' | 'handler' | 'object' | 'file';

/** One place that defines or uses a name. */
export interface Mention {
  readonly kind: NameKind;
  /** Equal for mentions of the same thing: a name, a file's path, or the place of the definition. */
  readonly key: string;
  /** Empty where a whole file is meant. */
  readonly at: Span;
  readonly defines?: boolean;
}

/** Names that may be written in place of `at`. */
export interface Suggestions {
  readonly kind: NameKind;
  readonly at: Span;
  readonly names: readonly string[];
}

/** What a system knows of its names. It works only when asked, so a check pays nothing for it. A cursor is an empty span. */
export interface NameSource {
  /** At least every mention of what is named at the cursor. */
  mentions(db: Db, cursor: Span): readonly Mention[];
  suggestions?(db: Db, cursor: Span): readonly Suggestions[];
}

export const nameSources = defineCollection<NameSource>('sources of names');

export function placeKey({ file, start }: Span): string {
  return `${file.path}:${start}`;
}

export function fileUse(at: Span, path: string): Mention {
  return { kind: 'file', key: path, at };
}

/** The characters before and after the cursor that each match `character`. */
export function wordAt({ file, start }: Span, character: RegExp): Span {
  let [from, to] = [start, start];
  while (character.test(file.text.charAt(from - 1))) from -= 1;
  while (character.test(file.text.charAt(to))) to += 1;
  return file.span(from, to);
}

export interface Named {
  /** The mention at the cursor. Absent where there is none, and then the uses are those of the file itself. */
  readonly mention: Mention | undefined;
  readonly definitions: readonly Span[];
  readonly uses: readonly Span[];
}

const widthOf = ({ at }: Mention): number => at.end - at.start;
const identityOf = ({ kind, key }: Mention): string => `${kind} ${key}`;
const distinct = (spans: readonly Span[]): Span[] => [...new Map(spans.map((at) => [placeKey(at), at])).values()];

/** What is named at the cursor. One name may mean several things, as a shared template's does in each role. */
export function namedAt(db: Db, cursor: Span): Named {
  const all = db
    .get(nameSources)
    .flatMap((source) => source.mentions(db, cursor))
    .map((mention) => ({ ...mention, at: traceToFile(mention.at).span }));
  const around = all
    .filter(({ at }) => at.file.path === cursor.file.path && at.start <= cursor.start && cursor.start <= at.end)
    .filter((each) => widthOf(each) > 0)
    .sort((left, right) => widthOf(left) - widthOf(right));
  const [mention] = around;
  const meant = mention
    ? around.filter((each) => widthOf(each) === widthOf(mention))
    : [fileUse(cursor, cursor.file.path)];
  const identities = new Set(meant.map(identityOf));
  const same = all.filter((each) => identities.has(identityOf(each)));
  const paths = mention ? meant.flatMap(({ kind, key }) => (kind === 'file' ? key : [])) : [];
  const definitions = distinct([
    ...filesAt(db, paths).map((file) => file.span(0, 0)),
    ...same.filter(({ defines }) => defines).map(({ at }) => at),
  ]);
  const defined = new Set(definitions.map(placeKey));
  return { mention, definitions, uses: distinct(same.map(({ at }) => at)).filter((at) => !defined.has(placeKey(at))) };
}
