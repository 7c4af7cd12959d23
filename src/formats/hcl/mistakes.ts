import type { Diagnostic, FixProposal } from '../../core/diagnostic.js';
import { replace, type Safety } from '../../core/fix.js';
import type { Span } from '../../core/source-file.js';
import { reject, type Token } from './scanner.js';

// Messages here never quote a value, which may be a password.

export function terraformStops(error: string, advice: string): string {
  return `Terraform would stop with "${error}". ${advice}`;
}

/** Puts double quotes around text or, with a `width`, in place of the marks at its ends. */
export function requote({ file, start, end }: Span, safety: Safety, width = 0): FixProposal {
  const ends = [file.span(start, start + width), file.span(end - width, end)];
  return { safe: safety === 'safe', edits: ends.map((at) => ({ at, text: '"' })) };
}

function foreignQuotes(token: Token, closers: RegExp, name: string, error: string): Diagnostic {
  const { file, start } = token;
  const rest = file.text.slice(token.end, file.lineSpan(file.position(start).line).end);
  const length = rest.search(closers);
  const at = length < 0 ? token : file.span(start, token.end + length + 1);
  const isPlain = length >= 0 && !/["\\]|[$%]\{/.test(rest.slice(0, length));
  return {
    at,
    message: `text is in ${name}, which Terraform does not accept`,
    help: terraformStops(error, 'Use straight double quotes.'),
    fix: isPlain ? requote(at, 'safe', 1) : undefined,
  };
}

/** Characters that are wrong wherever they stand, mostly brought along from a web page or another language. */
const STRAY: readonly (readonly [RegExp, (token: Token) => Diagnostic])[] = [
  [/^'$/, (token) => foreignQuotes(token, /'/, 'single quotes', 'Single quotes are not valid')],
  [/^[“”„]$/, (token) => foreignQuotes(token, /[“”"]/, 'curly quotes', 'Invalid character')],
  [/^[‘’]$/, (token) => foreignQuotes(token, /[‘’']/, 'curly quotes', 'Invalid character')],
  [
    /^[\u00a0\u2000-\u200b\u202f\u3000\ufeff]$/,
    (token) => ({
      at: token,
      message: 'a non-breaking or invisible space stands where an ordinary space belongs',
      help: terraformStops('Invalid character', 'It usually comes with text copied from a web page. Retype the space.'),
      fix: replace(token, ' ', 'safe'),
    }),
  ],
  [
    /^;$/,
    (token) => ({
      at: token,
      message: 'a semicolon is not valid in Terraform',
      help: terraformStops('Invalid character', 'Put each value on its own line, and start comments with #.'),
    }),
  ],
  [
    /^\r$/,
    (token) => ({
      at: token,
      message: 'a line ends in a carriage return alone',
      help: terraformStops('Invalid character', 'Save the file with LF or CRLF line endings.'),
    }),
  ],
];

/** Rejects a token: for its own sake if it is never valid, else as `expected` says. */
export function unexpected(token: Token, expected: Omit<Diagnostic, 'at'> & { readonly at?: Span }): never {
  const stray = STRAY.find(([pattern]) => pattern.test(token.text));
  const at = token.kind === 'newline' ? token.file.span(token.start, token.start) : token;
  reject(stray ? stray[1](token) : { at, ...expected });
}

export function unclosed(opening: Token, closer: string): never {
  reject({
    at: opening,
    message: `this "${opening.text}" is never closed`,
    help: `Terraform would reject the file. Add the closing "${closer}".`,
  });
}
