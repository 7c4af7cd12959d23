import { memoize } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { StringValue } from '../../core/value.js';
import { expressionTokens, templateTokens, type LexerOptions } from './lexer.js';
import { StatementParser } from './statement-parser.js';
import { TemplateSyntaxError, type Body, type SyntaxFault, type Template } from './syntax.js';

export type Whitespace = Partial<Pick<LexerOptions, 'trimBlocks' | 'lstripBlocks'>>;

const HEADER = '#jinja2:';
const HEADER_SETTINGS = new Map<string, keyof Whitespace>([
  ['trim_blocks', 'trimBlocks'],
  ['lstrip_blocks', 'lstripBlocks'],
]);

/** Whether Ansible would evaluate this text. */
export function hasTemplate(text: string): boolean {
  return text.includes('{') && /\{[{%#]/.test(text);
}

function headerOf(text: string): Partial<LexerOptions> {
  if (!text.startsWith(HEADER)) return {};
  const end = text.indexOf('\n') + 1 || text.length;
  const settings = text.slice(HEADER.length, end).split(',');
  const entries = settings.map((setting): [string, boolean] => {
    const [name = '', value = ''] = setting.split(':').map((part) => part.trim());
    const option = HEADER_SETTINGS.get(name);
    if (option && /^(True|False)$/.test(value)) return [option, value === 'True'];
    throw new TemplateSyntaxError('unsupported', 'its header changes the syntax', { start: 0, end });
  });
  return { ...Object.fromEntries(entries), from: end };
}

function build(text: string, locate: Template['locate'], parse: () => Body): Template {
  try {
    return { text, locate, body: parse(), fault: undefined };
  } catch (error) {
    if (error instanceof TemplateSyntaxError) return { text, locate, body: [], fault: error.fault };
    throw error;
  }
}

function bodyOf(text: string, options: Partial<LexerOptions>): Body {
  const defaults = { from: 0, trimBlocks: true, lstripBlocks: false, literalBackslashes: false };
  return new StatementParser(templateTokens(text, { ...defaults, ...options, ...headerOf(text) })).body();
}

function always({ file, start, end }: Span): () => Span {
  const span = { file, start, end };
  return () => span;
}

/** A file as Ansible's `template` task reads it. */
export function parseTemplateFile(file: SourceFile, whitespace: Whitespace = {}): Template {
  return build(
    file.text,
    ({ start, end }) => file.span(start, end),
    () => bodyOf(file.text, whitespace),
  );
}

const MOST_LATER_FAULTS = 2;

/**
 * The faults that a file's first one hides, where each lies in `{{ }}` on a line of its own. None if there are many or
 * the rest does not parse, since they then have one cause, such as braces that are meant for another tool.
 */
export function laterFaults(template: Template): SyntaxFault[] {
  const found: SyntaxFault[] = [];
  let { text, fault } = template;
  while (fault) {
    const start = text.lastIndexOf('\n', fault.start) + 1;
    const [line = ''] = text.slice(start).split('\n', 1);
    if (found.length > MOST_LATER_FAULTS || !/\{\{.*\}\}/.test(line) || /\{[%#]|[%#]\}/.test(line)) return [];
    found.push(fault);
    const rest = text.slice(0, start) + ' '.repeat(line.length) + text.slice(start + line.length);
    ({ text, fault } = build(rest, template.locate, () => bodyOf(rest, {})));
  }
  return found.slice(1);
}

/** The text of a variable or of a task's argument. */
export const parseTemplateValue = memoize((value: StringValue): Template =>
  build(value.value, always(value), () => bodyOf(value.value, { literalBackslashes: true })),
);

/** An expression without braces, as under `when`. It reads as a template that prints it. */
export const parseCondition = memoize((value: StringValue): Template =>
  build(value.value, always(value), () => {
    const parser = new StatementParser(expressionTokens(value.value));
    const expression = parser.tuple();
    parser.take('end');
    return [{ type: 'print', value: expression, start: 0, end: value.value.length }];
  }),
);
