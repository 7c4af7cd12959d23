import { memoize } from '../../core/collections.js';
import { SourceFile, textOf, type Trace } from '../../core/source-file.js';
import { classified } from '../../core/unknowns.js';
import { fromPlain, isEmpty, type MapValue, type StringValue } from '../../core/value.js';
import { problems } from '../../formats/problem.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import type { Db } from '../../workspace/query.js';

const TEMPLATE = /\{%|[:-] \{\{|^\s{0,80}(\{\{|%\{|<%|\$\{)/m;
const JINJA = /\{[{%#]/;
const EXPRESSION = /\{\{[^\n]{0,500}?\}\}/g;

export function isTemplate(file: SourceFile): boolean {
  return TEMPLATE.test(file.text.replace(/#.*/g, ''));
}

/** Text that Jinja has filled in no longer lines up with its source, so a piece is looked for there, or else the word before it. */
function renderedDocument(text: StringValue): SourceFile {
  const source = textOf(text);
  const trace = (start: number, end: number): Trace => {
    const before = text.value.slice(Math.max(0, start - 100), start).trimEnd();
    const pieces = [text.value.slice(start, end), before.split(/\s/).at(-1) ?? ''];
    const piece = pieces.find((each) => each !== '' && source.includes(each)) ?? source;
    const from = text.start + source.indexOf(piece);
    return { span: text.file.span(from, from + piece.length), exact: false };
  };
  return new SourceFile(text.file.path, text.value, { derivation: { kind: 'embedded', name: 'config.yaml', trace } });
}

/** The text of a variable, with each Jinja expression made one unknown word of the same length. Nothing if Jinja shapes the text. */
export const documentOf = memoize((text: StringValue): SourceFile | undefined => {
  if (JINJA.test(textOf(text)) && !JINJA.test(text.value)) return renderedDocument(text);
  const { path, derivation } = embeddedDocument(text, 'config.yaml');
  const masked = text.value.replace(EXPRESSION, ({ length }) => `<%${'x'.repeat(length - 4)}%>`);
  return JINJA.test(masked) ? undefined : new SourceFile(path, masked, { derivation });
});

/** The mapping that a document holds. If it holds none, that is reported where there is a `db`. */
export function readMapping(file: SourceFile, db?: Db): MapValue | undefined {
  const parsed = parseYaml(file, 'go');
  for (const problem of parsed.problems) db?.note(problems, problem);
  if (parsed.problems.length > 0) return undefined;
  const [given] = parsed.documents;
  const root = !given || isEmpty(given) ? fromPlain({}, file.span(0, 0)) : classified(given);
  if (root.kind === 'map') return root;
  if (root.kind !== 'unknown')
    db?.note(problems, {
      kind: 'yaml',
      at: file.lineSpan(file.position(root.start).line),
      message: 'the configuration is not a mapping of names and values',
      help: 'It is refused with "cannot unmarshal". Write "name: value" on each line, with no dashes before the name and a space after the colon.',
    });
  return undefined;
}
