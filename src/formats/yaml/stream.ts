import { replace } from '../../core/fix.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { attempt, Rejection } from '../building.js';
import { codePointName } from '../characters.js';
import type { Parsed, Problem } from '../problem.js';
import { diagnose, flawNear } from './diagnosis/index.js';
import type { Dialect } from './dialects.js';
import { documentsIn, type DocumentRange } from './documents.js';
import { GaveUp, parseOrdinary } from './fast-path.js';
import { parseGeneral } from './general-parser.js';
import { TreeBuilder, type Usage } from './tree-builder.js';
import { wrapperProblem, heredocWrappersIn } from './wrapper.js';

/** libyaml also breaks lines at these. Replacing them one for one keeps every offset. */
const OTHER_LINE_BREAKS = /\r(?!\n)|[\x85\u2028\u2029]/g;
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;
const KNOWN_DIRECTIVE = /^%(?:YAML[ \t]+1\.[12]|TAG[ \t]+\S+[ \t]+\S+)[ \t]*(?:#.*)?$/;
/** Each problem costs a diagnosis, and a reader soon has enough to do. */
const MOST_PROBLEMS = 10;
/** Beyond this many characters, an error is first looked for where the fast path stopped. */
const LARGE_DOCUMENT = 100_000;
/** What setting up either parser for a document counts towards the limit on values. */
const DOCUMENT_WEIGHT = 30;

/** What is wrong around a document, or with its characters. */
function checkFrame(text: string, { start, end, marker, header, stray }: DocumentRange, tree: TreeBuilder): void {
  const { file, dialect } = tree;
  const body = text.slice(start, end);
  const control = dialect === 'kubernetes' && file.encoding === 'latin1' ? null : UNPRINTABLE.exec(body);
  if (control) {
    const at = file.span(start + control.index, start + control.index + 1);
    const message = `YAML does not allow the control character ${codePointName(control[0])}`;
    throw tree.reject(at, message, replace(at, '', 'unsafe'));
  }
  if (stray) throw tree.reject(file.span(start - 3, start), '"..." ends the document, but more text follows it');
  if (header === undefined || marker === undefined) return;
  if (dialect === 'kubernetes' && header === marker)
    throw tree.reject(file.span(marker, start), 'Only a comment may follow "---" on its line');
  for (const { 0: directive, index } of text.slice(header, marker).matchAll(/^%.*/gm))
    if (!KNOWN_DIRECTIVE.test(directive))
      throw tree.reject(
        file.span(header + index, header + index + 1),
        'A line that begins with "%" is no known directive',
      );
}

function parseDocument(text: string, range: DocumentRange, tree: TreeBuilder): Value {
  const { file, dialect, usage } = tree;
  checkFrame(text, range, tree);
  usage.values += DOCUMENT_WEIGHT;
  const start = range.header ?? range.marker ?? range.start;
  const upToEnd = text.slice(0, range.end);
  const { values, aliased } = usage;
  const firstLine = range.marker === undefined ? start : upToEnd.indexOf('\n', start) + 1 || range.end;
  const ordinary = range.header === undefined ? parseOrdinary(upToEnd, firstLine, tree) : new GaveUp(start);
  if (!(ordinary instanceof GaveUp)) return ordinary;

  Object.assign(usage, { values, aliased });
  const document = { file, dialect, text: upToEnd, start };
  const read =
    (range.end - start > LARGE_DOCUMENT ? flawNear(document, ordinary.offset) : undefined) ??
    parseGeneral(upToEnd.slice(start), start, new TreeBuilder(file, dialect, usage));
  if (read.kind === 'malformed') throw new Rejection(diagnose(document, read));
  return read;
}

function secondDocument({ marker = 0, end }: DocumentRange, text: string, tree: TreeBuilder): Rejection {
  const at = tree.file.span(marker, marker + 3);
  const isEmpty = !/^[ \t]*[^\s#]/m.test(text.slice(marker + 3, end));
  const message = 'This "---" begins a second document, but Ansible reads only files that have one';
  return tree.reject(at, message, replace(at, '', isEmpty ? 'safe' : 'unsafe'));
}

/** Reads every document of a file, each by itself: an error in one leaves the others readable. */
export function parseStream(file: SourceFile, dialect: Dialect): Parsed {
  const text = file.text.replace(OTHER_LINE_BREAKS, (found) =>
    found === '\x85' && file.encoding === 'latin1' ? ' ' : '\n',
  );
  const wrappers = heredocWrappersIn(file).slice(0, MOST_PROBLEMS);
  const problems: Problem[] = wrappers.map((wrapper) => wrapperProblem(file, wrapper, wrappers.length === 1));
  const documents: Value[] = [];
  const usage: Usage = { values: 0, aliased: 0, tokens: 0 };

  for (const { bodyStart, bodyEnd } of wrappers.length > 0 ? wrappers : [{ bodyStart: 0, bodyEnd: text.length }]) {
    let isFirst = true;
    for (const range of documentsIn(text.slice(0, bodyEnd), bodyStart)) {
      // go-yaml stops reading at "...", without complaint.
      if (range.stray && dialect !== 'ansible') continue;
      const tree = new TreeBuilder(file, dialect, usage);
      const isSecond = dialect === 'ansible' && !isFirst && !range.stray;
      const read = isSecond ? secondDocument(range, text, tree) : attempt(() => parseDocument(text, range, tree));
      isFirst = false;
      if (!(read instanceof Rejection)) documents.push(read);
      else if (dialect === 'ansible' || read.problem.kind === 'limit')
        return { documents: [], problems: [...problems, read.problem] };
      else if (problems.push(read.problem) >= MOST_PROBLEMS) return { documents, problems };
    }
  }
  return { documents, problems };
}
