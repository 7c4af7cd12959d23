import { quote } from '../../../core/wording.js';
import { quoting } from '../quoting.js';
import type { Line } from './excerpt.js';
import { contentAfter, insertion, isDash, partsOf, type Repair, type Repairer, type Scene } from './repair.js';

function valueOf(key: string | undefined): string {
  return key === undefined ? 'This value' : `The value of ${quote(key)}`;
}

function quoted(line: Line, { file }: Scene, why: string, fix: Repair['fix']): Repair {
  const { key, valueStart: from, end: to } = partsOf(line);
  const { edits } = quoting(file.span(line.start + from, line.start + to));
  return {
    line,
    from,
    to,
    message: `${valueOf(key)} needs quotes, because ${why}`,
    edits: edits.map(({ at, text }) => insertion(line, at.start - line.start, text)),
    fix,
  };
}

export const unquotedTemplate: Repairer = (line, scene) => {
  const { value, valueStart } = partsOf(line);
  if (/^\{[{%]/.test(value) && /[}%]\}/.test(value))
    return [quoted(line, scene, `it begins with "${value.slice(0, 2)}", which YAML reads as a mapping`, 'safe')];
  if (!/^[[{]/.test(value)) return [];
  const members = [...value.matchAll(/(?<=[[,:] *)[^\s"',:[\]{}]*\{\{[^"{}]*\}\}[^\s"',[\]{}]*/g)];
  const edits = members.flatMap(({ 0: text, index }) => [
    insertion(line, valueStart + index, '"'),
    insertion(line, valueStart + index + text.length, '"'),
  ]);
  const [first, second] = edits;
  const message = 'A "{{ }}" expression inside brackets or braces needs quotes';
  return first && second ? [{ line, from: first.from, to: second.from, message, edits, fix: 'safe' }] : [];
};

export const unclosedQuote: Repairer = (line, { excerpt }) => {
  const { key, value, valueStart, end } = partsOf(line);
  const mark = /^["']/.exec(value)?.[0];
  const whole = line.text.slice(valueStart).trimEnd();
  const at = { line, from: valueStart, to: end };
  if (!mark) {
    const unpaired = ['"', "'"].find((each) => /^[[{]/.test(value) && value.split(each).length % 2 === 0);
    const message = 'A quote on this line is never closed';
    return unpaired ? [{ ...at, message, edits: [{ ...at, text: 'x' }], fix: 'none' }] : [];
  }
  if (
    whole
      .slice(1)
      .replace(mark === '"' ? /\\./g : /''/g, '')
      .includes(mark)
  )
    return [];
  if (
    value.length > 1 &&
    /["'\u2019\u201d]$/.test(value) &&
    value.split(value.slice(-1)).length === 2 &&
    !value.endsWith(mark)
  ) {
    const message = `${valueOf(key)} opens with one kind of quote and closes with another`;
    return [{ ...at, message, edits: [{ line, from: end - 1, to: end, text: mark }], fix: 'safe' }];
  }
  const message =
    key === undefined
      ? 'This quote is never closed'
      : `The quote that opens the value of ${quote(key)} is never closed`;
  const asKey = key === undefined ? /:(?: |$)/.exec(value) : null;
  const [next] = contentAfter(excerpt, line);
  const mayGoOn = next && partsOf(next).key === undefined && !isDash(next);
  const fix = whole === value && !asKey && !mayGoOn ? 'safe' : 'unsafe';
  // A quoted item of a list is likelier to hold a colon than to be a key.
  const columns = asKey ? [valueStart + asKey.index, end] : [end];
  if (isDash(line)) columns.reverse();
  return columns.map((column) => ({ ...at, message, edits: [insertion(line, column, mark)], fix }));
};

const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '{': '}' };

export const unclosedBracket: Repairer = (line, { excerpt }) => {
  const { value, valueStart } = partsOf(line);
  const open: { closer: string; column: number }[] = [];
  if (!/^[[{]/.test(value)) return [];
  for (const { 0: found, index } of value.matchAll(/"[^"]*"|'[^']*'|[[\]{}]/g)) {
    const closer = CLOSERS[found];
    if (closer) open.push({ closer, column: valueStart + index });
    else if (found === open.at(-1)?.closer) open.pop();
  }
  const [outermost] = open;
  if (!outermost) return [];
  const following = contentAfter(excerpt, line);
  const outside = following.findIndex(({ indent }) => indent <= partsOf(line).start);
  const last = following.slice(0, outside < 0 ? undefined : outside).at(-1) ?? line;
  const closers = open
    .map(({ closer }) => closer)
    .reverse()
    .join('');
  const { column } = outermost;
  const message = `This "${line.text.charAt(column)}" is never closed`;
  const fix = last === line && open.length === 1 && !/[,[{]$/.test(value) ? 'safe' : 'unsafe';
  return [{ line, from: column, to: column + 1, message, edits: [insertion(last, partsOf(last).end, closers)], fix }];
};

export const missingComma: Repairer = (line, { excerpt }) => {
  const { end, value } = partsOf(line);
  const inFlow = excerpt.lines.slice(0, line.index + 1).some((each) => /^[[{]/.test(partsOf(each).value));
  if (!inFlow || value === '' || /[,[{]$/.test(value)) return [];
  const gap = /["'\]}] +["'[{]/.exec(value);
  const columns = gap ? [end - value.length + gap.index + 1, end] : [end];
  const message = 'A comma is missing after this value';
  return columns.map((to) => ({ line, from: to - 1, to, message, edits: [insertion(line, to, ',')], fix: 'safe' }));
};

/** Text that YAML takes for syntax. */
export const unquotedText: Repairer = (line, scene) => {
  const { key, value, valueStart, end } = partsOf(line);
  const [first = ''] = value;
  if (/^".*\\.*"$/.test(value) && !/["']/.test(value.slice(1, -1))) {
    const edits = [valueStart, end - 1].map((from) => ({ line, from, to: from + 1, text: "'" }));
    const message = `${valueOf(key)} has a backslash that is no valid escape inside double quotes; single quotes keep it`;
    return [{ line, from: valueStart, to: end, message, edits, fix: 'unsafe' }];
  }
  if (/^(["']).*\1.*[^\s]$/.test(value)) {
    const repair = quoted(line, scene, '', 'none');
    return [
      {
        ...repair,
        message: `${valueOf(key)} goes on after its closing quote; quote all of it, and escape the quotes inside`,
      },
    ];
  }
  if (/^(?:[@%`*&!,\]}|>]|[-?] )/.test(value) && !/^[|>][-+\d]*$/.test(value))
    return [
      quoted(
        line,
        scene,
        'it begins with a character that has a meaning in YAML',
        /^(?:[@%]|\*(?![\w-]))/.test(value) ? 'safe' : 'unsafe',
      ),
    ];
  if (key === undefined || value === '') return [];
  if (/^[[{]/.test(value))
    return [
      quoted(line, scene, `it begins with "${first}" but is no valid ${first === '[' ? 'list' : 'mapping'}`, 'unsafe'),
    ];
  if (/:(?:\s|$)/.test(value))
    return [quoted(line, scene, 'it holds a colon that YAML reads as the end of a second key', 'unsafe')];
  return [];
};
