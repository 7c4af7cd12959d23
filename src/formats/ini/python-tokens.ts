export type Token = { readonly start: number; readonly end: number } & (
  | { readonly kind: 'mark'; readonly text: string }
  | { readonly kind: 'string' | 'bytes'; readonly value: string }
  | { readonly kind: 'integer'; readonly value: bigint }
  | { readonly kind: 'float' | 'imaginary'; readonly value: number }
);

const MARK = /\.\.\.|[[\](){},:+-]|(?:True|False|None|set)\b/y;
const NUMBER =
  /0[xX][\da-fA-F_]+|0[oO][0-7_]+|0[bB][01_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][+-]?\d[\d_]*)?[jJ]?/y;
const STRING_OPENING = /(rb|br|[rub])?('''|"""|'|")/iy;
/** Python refuses to convert a longer number. */
const MOST_DIGITS = 4300;

const SIMPLE_ESCAPES = new Map(
  Object.entries({ '\\': '\\', "'": "'", '"': '"', a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }),
);
const TEXT_ESCAPE = /\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs;
const BYTES_ESCAPE = /\\([0-7]{1,3}|x[\da-fA-F]{2}|.)/gs;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The tokens of a line of Python, or nothing if it holds anything that a literal cannot. */
export function tokenise(text: string): Token[] | undefined {
  const tokens: Token[] = [];
  for (let at = 0; at < text.length && text[at] !== '#';) {
    if (text[at] === ' ' || text[at] === '\t') {
      at += 1;
      continue;
    }
    const token = markAt(text, at) ?? numberAt(text, at) ?? stringAt(text, at);
    if (!token) return undefined;
    tokens.push(token);
    at = token.end;
  }
  return tokens;
}

function markAt(text: string, start: number): Token | undefined {
  const mark = matchAt(MARK, text, start)?.[0];
  return mark === undefined ? undefined : { kind: 'mark', text: mark, start, end: start + mark.length };
}

function numberAt(text: string, start: number): Token | undefined {
  const written = matchAt(NUMBER, text, start)?.[0].toLowerCase();
  if (written === undefined || written.length > MOST_DIGITS) return undefined;
  const end = start + written.length;
  const digits = written.replaceAll('_', '');
  if (/^0[xob]/.test(written))
    return /__|_$/.test(written) ? undefined : { kind: 'integer', value: BigInt(digits), start, end };
  if (/(?<!\d)_|_(?!\d)/.test(written)) return undefined;
  if (digits.endsWith('j')) return { kind: 'imaginary', value: Number(digits.slice(0, -1)), start, end };
  if (/[.e]/.test(digits)) return { kind: 'float', value: Number(digits), start, end };
  return /^0+[1-9]/.test(digits) ? undefined : { kind: 'integer', value: BigInt(digits), start, end };
}

function stringAt(text: string, start: number): Token | undefined {
  const [opening, prefix = '', quote] = matchAt(STRING_OPENING, text, start) ?? [];
  if (opening === undefined || quote === undefined) return undefined;
  let close = start + opening.length;
  while (close < text.length && !text.startsWith(quote, close)) close += text[close] === '\\' ? 2 : 1;
  if (close >= text.length) return undefined;
  const body = text.slice(start + opening.length, close);
  const kind = /b/i.test(prefix) ? 'bytes' : 'string';
  if (kind === 'bytes' && /[^\0-\x7f]/.test(body)) return undefined;
  const value = /r/i.test(prefix) ? body : unescaped(body, kind);
  return value === undefined ? undefined : { kind, value, start, end: close + quote.length };
}

function unescaped(body: string, kind: 'string' | 'bytes'): string | undefined {
  const invalid: string[] = [];
  const value = body.replace(kind === 'bytes' ? BYTES_ESCAPE : TEXT_ESCAPE, (whole, escape: string) => {
    if (/^[0-7]/.test(escape)) return String.fromCharCode(parseInt(escape, 8));
    const code = escape.length > 1 ? parseInt(escape.slice(1), 16) : undefined;
    if (code !== undefined && code <= 0x10ffff) return String.fromCodePoint(code);
    if ((kind === 'bytes' ? /^x/ : /^[xuUN]/).test(escape)) invalid.push(escape);
    return SIMPLE_ESCAPES.get(escape) ?? whole;
  });
  return invalid.length > 0 ? undefined : value;
}
