import { SourceFile, type Trace } from '../../../core/source-file.js';

const EXPRESSION =
  /\{\{[^]{0,500}?\}\}|\{%[^]{0,500}?%\}|\{#[^]{0,500}?#\}|%\{[^}]{0,500}\}|\$\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,500}\}/g;

export const HAS_TEMPLATE = /\{\{|\{%|%\{|\$\{/;

export interface Literal {
  /** As long as the template, so that every place is the same in both. */
  readonly file: SourceFile;
  /** Whole lines are computed, so the output may have more or less than this. */
  readonly hasLogic: boolean;
}

/** A template of Jinja, Go or Terraform as YAML, with each expression turned into text that is read as unknown. */
export function literalPart(template: SourceFile, keepsVariables: boolean): Literal {
  let hasLogic = false;
  const blanked = (text: string): string => text.replace(/[^\r\n]/g, ' ');
  const marked = template.text.replace(EXPRESSION, (text) => '\0'.repeat(text.length));
  const text = template.text.replace(EXPRESSION, (expression, offset: number) => {
    const { start, end } = template.lineSpan(template.position(offset).line);
    if (expression.includes('\n') || /^[\s\0]*$/.test(marked.slice(start, end))) {
      hasLogic = true;
      return blanked(expression);
    }
    if (!expression.startsWith('$')) return '<%'.padEnd(expression.length, '_');
    return keepsVariables ? expression : '$('.padEnd(expression.length, '_');
  });
  const trace = (start: number, end: number): Trace => ({
    span: template.span(start, end),
    exact: text.slice(start, end) === template.text.slice(start, end),
  });
  const derivation = { kind: 'embedded', name: template.derivation?.name ?? template.path, trace } as const;
  return { file: text === template.text ? template : new SourceFile(template.path, text, { derivation }), hasLogic };
}
