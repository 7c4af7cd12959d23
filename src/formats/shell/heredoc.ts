import type { Heredoc } from './tokens.js';
import { SourceFile, type Trace } from '../../core/source-file.js';

/** From `start` on, the document's text runs parallel to the script's from `origin` on. */
interface Piece {
  readonly start: number;
  readonly origin: number;
}

const EXPANSION =
  /\\[$`\\\n]|\$\{[^}\n]{0,200}\}|\$\((?:[^()\n]|\([^()\n]{0,200}\)){0,200}\)|`[^`\n]{0,200}`|\$(?:[A-Za-z_]\w*|[\d@*#?!$])/;

/** An expansion becomes `${NAME}`, which every system takes for an unknown value. */
function rewritten(found: string): string {
  if (found.startsWith('\t')) return '';
  if (found.startsWith('\\')) return found === '\\\n' ? '' : found.slice(1);
  return `\${${/^\$\{?(\w+)/.exec(found)?.[1] ?? 'output'}}`;
}

/** The text that the shell would hand to the command, with positions that lead back to the script. */
export function heredocDocument(heredoc: Heredoc, name: string): SourceFile {
  const { expands, stripsTabs } = heredoc;
  const { file: script, start: bodyStart, end: bodyEnd } = heredoc.body;
  const body = script.text.slice(bodyStart, bodyEnd);
  const patterns = [...(expands ? [EXPANSION.source] : []), ...(stripsTabs ? ['^\\t+'] : [])];
  const pieces: Piece[] = [{ start: 0, origin: bodyStart }];
  let growth = 0;
  const text = body.replace(new RegExp(patterns.join('|') || '(?!)', 'gm'), (found, index: number) => {
    const replacement = rewritten(found);
    growth += replacement.length - found.length;
    pieces.push({ start: index + found.length + growth, origin: bodyStart + index + found.length });
    return replacement;
  });

  function inScript(offset: number): number {
    let [low, high] = [0, pieces.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((pieces[middle]?.start ?? 0) <= offset) low = middle;
      else high = middle;
    }
    const { start = 0, origin = bodyStart } = pieces[low] ?? {};
    return Math.min(origin + offset - start, pieces[low + 1]?.origin ?? bodyEnd);
  }

  function trace(start: number, end: number): Trace {
    const span = script.span(inScript(start), inScript(end));
    return { span, exact: script.text.slice(span.start, span.end) === text.slice(start, end) };
  }

  return new SourceFile(script.path, text, { derivation: { kind: 'embedded', name, trace } });
}
