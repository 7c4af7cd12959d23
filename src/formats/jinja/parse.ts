import { memoize } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { StringValue } from '../../core/value.js';
import { expressionTokens, templateTokens, type LexerOptions } from './lexer.js';
import { StatementParser } from './statement-parser.js';
import { TemplateSyntaxError, type Body, type Template } from './syntax.js';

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
