import type { Diagnostic } from '../../core/diagnostic.js';
import { insertAfter, insertBefore, replace } from '../../core/fix.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { textOf, type SourceFile, type Span } from '../../core/source-file.js';
import type { Problem } from '../problem.js';
import { trimmed, type Piece } from './lines.js';

// Why Ansible refuses a line of an INI inventory. Any word of a line may be part of a password, so few are quoted.

/** What Ansible does with an inventory that it cannot read. */
export const INVENTORY_SKIPPED =
  'Ansible would skip this inventory with only a warning ("Unable to parse ... as an inventory source") and find no hosts.';

const CURLY_QUOTES = /[“”‘’]/g;
const HOST_NAME = /^[\w.[\]:-]+$/;

function problem(advice: string, diagnostic: Diagnostic): Problem {
  return { kind: 'ini', help: `${INVENTORY_SKIPPED} ${advice}`, ...diagnostic };
}

function straightened(line: Piece): string {
  return line.text.replace(CURLY_QUOTES, (curly) => ('“”'.includes(curly) ? '"' : "'"));
}

/** Whether a line that starts with a bracket, and is no header, can only be a faulty one. */
export function isBrokenHeader({ text }: Piece): boolean {
  return text.endsWith(']') || /^\[[\w.-]+(?::(?:hosts|children|vars))?(?:\]\s*;.*)?$/.test(text);
}

export function brokenHeader(line: Piece): Problem {
  const { file, text } = line;
  const comment = text.indexOf(';');
  if (!text.includes(']'))
    return problem('Close it.', {
      at: line,
      message: `The section header ${quote(text)} has no closing bracket`,
      fix: insertAfter(line, ']', 'safe'),
    });
  if (comment > text.indexOf(']')) return semicolonComment(file.span(line.start + comment, line.end));
  if (/^\[[\da-f.]*:[\da-f:.]*\]$/i.test(text))
    return problem('Write an IPv6 address without brackets unless a port follows, and put text after a range.', {
      at: line,
      message: `${quote(text)} is read as a section header, not as a host`,
    });
  const tight = text.replace(/\s+/g, (blank, at: number) =>
    /[[:]/.test(text.charAt(at - 1)) || /[\]:]/.test(text.charAt(at + blank.length)) ? '' : '_',
  );
  const blank = /[^\S \t]/.test(text) ? 'a non-breaking space' : 'a space';
  if (tight !== text && /^\[[\w.-]+(?::\w+)?\]$/.test(tight))
    return problem('A header is [name], [name:children] or [name:vars], with no spaces inside.', {
      at: line,
      message: `The section header ${quote(text)} holds ${blank}`,
      fix: replace(line, tight, tight === text.replace(/\s/g, '') ? 'safe' : 'unsafe'),
    });
  return problem('A line between square brackets must be [name], [name:children] or [name:vars].', {
    at: line,
    message: 'This line is in square brackets, but is not a valid section header',
  });
}

export function unknownSuffix(group: Piece, suffix: string): Problem {
  const at = group.file.span(group.end + 1, group.end + 1 + suffix.length);
  const meant = didYouMean(suffix, ['hosts', 'children', 'vars'], 3) ?? (/^var/i.test(suffix) ? 'vars' : undefined);
  return problem('After the colon a header takes only "children", "vars" or "hosts".', {
    at,
    message: `The section of ${quote(group.text)} has the unknown type ${quote(suffix)}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    fix: meant === undefined ? undefined : replace(at, meant, 'unsafe'),
  });
}

function semicolonComment(comment: Span): Problem {
  return problem('A semicolon starts a comment only at the start of a line; after other text use "#".', {
    at: comment,
    message: 'A ";" comment cannot follow other text on its line',
    fix: replace(
      comment.file.span(comment.start, comment.start + 1),
      '#',
      /[=$|&]/.test(textOf(comment)) ? 'unsafe' : 'safe',
    ),
  });
}

export function notAGroupName(line: Piece, group: string): Problem {
  const comment = /^\S+\s+;/.exec(line.text)?.[0];
  if (comment) return semicolonComment(line.file.span(line.start + comment.length - 1, line.end));
  const advice = line.text.includes('=')
    ? `Hosts belong under [${group}], and variables under [${group}:vars].`
    : 'Give one group on each line, with no range, port or colon.';
  return problem(`It reports "Expected group name". ${advice}`, {
    at: line,
    message: `This line under [${group}:children] is not the name of one group`,
  });
}

export function notAnAssignment(line: Piece, group: string): Problem {
  const [yamlKey, name] = /^(\w+)\s*:\s+/.exec(line.text) ?? [];
  if (yamlKey !== undefined && name !== undefined)
    return problem('It reports "Expected key=value". An INI inventory sets variables with "=".', {
      at: line,
      message: `${quote(name)} under [${group}:vars] is set with a colon instead of "="`,
      fix: replace(line.file.span(line.start + name.length, line.start + yamlKey.length), '=', 'safe'),
    });
  return problem(
    `It reports "Expected key=value". Each line here is one name=value and cannot continue on the next; hosts belong under [${group}].`,
    { at: line, message: `This line under [${group}:vars] has no "="` },
  );
}

export function setInsideSet(name: string, value: Piece): Problem {
  return problem('It reports "unhashable type". Put the value in quotes, two pairs on a host line: "\'...\'".', {
    at: value,
    message: `The value of ${quote(name)} is read as a Python set or dictionary that cannot be built`,
  });
}

export function unfinishedLine(line: Piece, unfinished: Span): Problem {
  if (textOf(unfinished) === '\\')
    return problem('It reports "No escaped character". Put a host and all its variables on one line.', {
      at: unfinished,
      message: 'A host line cannot be continued with a backslash',
    });
  if (straightened(line) !== line.text) return curlyQuotes(line);
  return problem('It reports "No closing quotation". Close the quote, or put the value in the other kind of quotes.', {
    at: unfinished,
    message: 'This quote is never closed',
  });
}

function curlyQuotes(line: Piece): Problem {
  const first = line.start + line.text.search(CURLY_QUOTES);
  const edits = [...line.text.matchAll(CURLY_QUOTES)].map(({ index }) => ({
    at: line.file.span(line.start + index, line.start + index + 1),
    text: straightened(trimmed(line.file, line.start + index, line.start + index + 1)),
  }));
  return problem('Curly quotes, as a wiki or word processor writes them, do not quote anything. Use straight ones.', {
    at: line.file.span(first, line.end),
    message: 'This host line has curly quotes',
    // Between straight quotes, or without a partner, a curly one is text.
    fix: { safe: edits.length % 2 === 0 && !/["'][^"']*[“”‘’][^"']*["']/.test(line.text), edits },
  });
}

export function yamlAmongHosts(line: Piece, pattern: Piece, group: string): Problem {
  if (!pattern.text.endsWith(':'))
    return problem('It belongs only at the top of a YAML file: remove it.', {
      at: pattern,
      message: '"---" cannot stand in an INI inventory',
    });
  const colon = line.file.span(pattern.end - 1, pattern.end);
  const isHost = pattern.end === line.end || /^\s+\w+=/.test(line.file.text.slice(pattern.end, line.end));
  return problem(`A colon after a host introduces its port. Variables go under [${group}:vars], as name=value.`, {
    at: pattern,
    message: `The host ${quote(pattern.text)} ends in a colon`,
    fix: isHost && textOf(colon) === ':' ? replace(colon, '', 'unsafe') : undefined,
  });
}

/** Whether a value begins here, and not the next variable or a comment. */
function isOneValue(start: number, line: Piece): boolean {
  return !/^(?:\w+[=:](?!\/)|#|$)/.test(line.file.text.slice(start, line.end));
}

/** A word after the host that is no `name=value`. */
export function strayWord(line: Piece, words: readonly Piece[], word: Piece, group: string): Problem {
  const { file } = line;
  const position = words.indexOf(word);
  const [previous = word, following] = [words[position - 1], words[position + 1]];
  const expected = 'It reports "Expected key=value host variable assignment".';
  if (word.text.startsWith(';')) return semicolonComment(file.span(word.start, line.end));
  if (straightened(line) !== line.text) return curlyQuotes(line);
  if (following?.text.startsWith('=') || (position > 1 && previous.text.endsWith('='))) {
    const from = following?.text.startsWith('=') ? word.end : previous.end - 1;
    const gap = file.span(from, from + (/^\s*=\s*/.exec(file.text.slice(from, line.end))?.[0].length ?? 0));
    const variablesOnly = position === 2 && previous.text === '=';
    return problem(
      `${expected} ${variablesOnly ? `Variables of the group belong under [${group}:vars].` : 'Write name=value without spaces.'}`,
      {
        at: gap,
        message: 'A host line takes no blanks around "="',
        fix: variablesOnly
          ? undefined
          : replace(gap, '=', following?.text.startsWith('=') && isOneValue(gap.end, line) ? 'safe' : 'unsafe'),
      },
    );
  }
  const template = /\{\{[^{}]*\}\}/y;
  const opening = textOf(previous).lastIndexOf('{{');
  template.lastIndex = previous.start - line.start + opening;
  if (opening >= 0 && template.test(line.text) && line.start + template.lastIndex > word.start) {
    const at = file.span(previous.start + opening, line.start + template.lastIndex);
    const edits = [insertBefore(at, '"', 'safe'), insertAfter(at, '"', 'safe')].flatMap((fix) => fix.edits);
    return problem(`${expected} Spaces split a host line into words, so put the template in quotes.`, {
      at,
      message: 'This template has blanks but no quotes',
      fix: position > 1 && !textOf(at).includes('"') ? { safe: true, edits } : undefined,
    });
  }
  const colon = /^([a-z_]\w*):/.exec(word.text)?.[1];
  if (colon !== undefined && (position === 1 || colon.startsWith('ansible_'))) {
    const end = word.text.endsWith(':') && following ? following.start : word.start + colon.length + 1;
    // `db1:2222` may be a second host and its port.
    const isVariable = word.text.endsWith(':') || /_|^ip$/.test(colon);
    return problem(`${expected} An INI inventory sets variables with "=".`, {
      at: file.span(word.start, word.start + colon.length + 1),
      message: `${quote(colon)} is set with a colon instead of "="`,
      fix: replace(
        file.span(word.start + colon.length, end),
        '=',
        isVariable && isOneValue(end, line) ? 'safe' : 'unsafe',
      ),
    });
  }
  if (position === 1 && previous.text === '-')
    return problem(`${expected} An INI inventory lists one host on each line, with nothing before it.`, {
      at: previous,
      message: 'A host line cannot start with a dash',
      fix: replace(file.span(previous.start, word.start), '', 'safe'),
    });
  const isAddress = /^\d{1,3}(?:\.\d{1,3}){3}$/.test(word.text);
  if (isAddress && !words.some(({ text }) => /^ansible_(?:ssh_)?host=/.test(text)))
    return problem(`${expected} To connect to this address, write ansible_host=${word.text}.`, {
      at: word,
      message: `${quote(word.text)} follows the host ${quote(words[0]?.text ?? '')} without a variable name`,
      fix: insertBefore(word, 'ansible_host=', 'unsafe'),
    });
  const mayBeShown = isAddress || word.text.startsWith('ansible_') || (position === 1 && HOST_NAME.test(word.text));
  return problem(
    `${expected} After the host come only name=value pairs: quote a value that has spaces, and give each host its own line.`,
    {
      at: word,
      message: `${mayBeShown ? quote(word.text) : 'A word'} on this host line is not of the form name=value`,
    },
  );
}

export function savedAsUtf16(file: SourceFile): Problem {
  return {
    kind: 'encoding',
    at: file.lineSpan(1),
    message: 'This inventory is saved as UTF-16, which Ansible cannot read',
    help: `${INVENTORY_SKIPPED} Windows PowerShell writes UTF-16 when output is redirected. Save the file as UTF-8 without a byte order mark.`,
  };
}

export function markBeforeFirstLine(file: SourceFile): Problem {
  return {
    kind: 'encoding',
    at: file.lineSpan(1),
    message: 'An invisible byte order mark (BOM) makes Ansible read this first line as a host',
    help: `${INVENTORY_SKIPPED} Save the file as UTF-8 without a byte order mark.`,
  };
}
