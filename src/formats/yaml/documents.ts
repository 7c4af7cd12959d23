/** One document of a stream. Its text begins at `start`, after any `---`. */
export interface DocumentRange {
  readonly start: number;
  readonly end: number;
  /** Where its `---` is. */
  readonly marker: number | undefined;
  /** It has content on the line of its `---`, or directives: text that only the general parser reads, from this offset. */
  readonly header: number | undefined;
  /** It follows a `...` without a `---` of its own, which libyaml does not allow. */
  readonly stray: boolean;
}

/** A leading tab counts, because it is an error even on a blank line. */
const CONTENT = /^ *[^ \r\n#]/m;
const NOT_A_DIRECTIVE = /^(?!%)[ \t]*[^ \t\r\n#]/m;

/** A line that begins with `---` or `...` ends a document whatever it stands in, so they can be found without parsing. */
export function* documentsIn(text: string, from: number): Generator<DocumentRange> {
  const markers = /^(?:---|\.\.\.)(?=[ \t\r\n]|$)/gm;
  markers.lastIndex = from;
  let start = from;
  let marker: number | undefined;
  let directives: number | undefined;
  for (;;) {
    const next = markers.exec(text);
    const end = next?.index ?? text.length;
    const body = text.slice(start, end);
    if (marker !== undefined) {
      const sharesLine = /^[ \t]*[^ \t\r\n#]/.test(body);
      yield { start, end, marker, header: directives ?? (sharesLine ? marker : undefined), stray: false };
      directives = undefined;
    } else if (CONTENT.test(start > from ? body.replace(/^[ \t]+/, '') : body)) {
      if (next?.[0] === '---' && !NOT_A_DIRECTIVE.test(body)) directives = start;
      else yield { start, end, marker, header: undefined, stray: start > from };
    }
    if (!next) return;
    marker = next[0] === '---' ? next.index : undefined;
    start = markers.lastIndex;
  }
}
