import { MASK, textHoldsSecret } from '../../core/secrets.js';
import { memoize } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';

/** `# cluster-preflight: ignore RULE[, RULE...] -- reason` */
export interface IgnoreComment {
  readonly at: Span;
  readonly rules: readonly string[];
  /** Empty where none is given. */
  readonly reason: string;
  /** The line that it silences. */
  readonly line: number;
  /** It follows a value in an INI `:vars` section, where Ansible has no trailing comments. */
  readonly joinsValue: boolean;
  /** Equal for the same comment on the same text in another revision. */
  readonly identity: string;
}

const MARKER = /(?:#-?|;|\/\/)[ \t]{0,8}cluster-preflight:[ \t]{0,8}ignore\b([^\r\n]*)/g;
const NOT_CONTENT = /^\s*(#|;|\/\/|$|\{#(?:(?!#\}).)*#\}\s*$)/;
const JINJA_END = /-?#\}.*/;
const INI_HEADER = /^[ \t]*\[([^\]\s]+)\]/gm;

function nextContentLine(file: SourceFile, after: number): number {
  let line = after + 1;
  while (line < file.lineCount && NOT_CONTENT.test(file.lineText(line))) line += 1;
  return line;
}

export const ignoreCommentsIn = memoize((file: SourceFile): readonly IgnoreComment[] => {
  if (!file.text.includes('cluster-preflight:')) return [];
  const headers = [...file.text.matchAll(INI_HEADER)];
  let section = -1;
  let target = 0;
  return [...file.text.matchAll(MARKER)].map((match) => {
    const { line, column } = file.position(match.index);
    const lead = file.lineText(line).slice(0, column - 1);
    const alone = NOT_CONTENT.test(file.lineText(line));
    if (!alone) target = line;
    else if (target <= line) target = nextContentLine(file, line);
    while ((headers[section + 1]?.index ?? Infinity) < match.index) section += 1;

    const [named = '', ...rest] = (match[1] ?? '')
      .replace(lead.endsWith('{') ? JINJA_END : '', '')
      .split(/(?:^|\s)--(?:\s|$)/);
    const rules = named.split(/[\s,]+/).filter(Boolean);
    const reason = rest.join(' -- ').trim();
    return {
      at: file.span(match.index, match.index + match[0].length),
      rules,
      reason: textHoldsSecret(reason) ? MASK : reason,
      line: target,
      joinsValue: !alone && lead.includes('=') && (headers[section]?.[1]?.endsWith(':vars') ?? false),
      identity: `${rules.join()}\0${(alone ? file.lineText(target) : lead).trim()}`,
    };
  });
});
