import type { Diagnostic, FixProposal } from '../../core/diagnostic.js';
import { defineRule, type Reporter } from '../../core/rule.js';
import { textOf, type SourceFile, type Span } from '../../core/source-file.js';
import { isScalar, walk, type StringValue, type Value } from '../../core/value.js';
import { PASTED_CHARACTER, pastedCharacterName, plainCharacter } from '../../formats/characters.js';
import { significantLines } from '../../formats/ini/lines.js';
import { embeddedDocument, parseYaml, yamlIn } from '../../formats/yaml/index.js';
import { validatedFiles } from '../listing.js';

const ODD_SPACE = '[\\u00a0\\u2000-\\u200b\\u202f\\u2060\\u3000\\ufeff]';
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
const YAML_NAME = /\.ya?ml$/;
const INI_NAME = /(?:^|\/)[^./]+(?:\.ini)?$/;

interface Misreading {
  readonly pattern: RegExp;
  readonly effect: string;
  /** It changes the shape of the document, if it stands where a key or an item could. */
  readonly isStructural?: boolean;
}

/** Where a look-alike changes the meaning. Anywhere else, as in the middle of a sentence, it is just text. */
const MISREADINGS: readonly Misreading[] = [
  {
    pattern: new RegExp(
      `^${ODD_SPACE}(?: {0,200}${ODD_SPACE}){0,200}|${ODD_SPACE}(?<=^(?:-|[\\w./-]{1,100}:).)${ODD_SPACE}{0,200}`,
      'g',
    ),
    effect:
      'YAML reads it as text, not as indentation or a separator, so the line means something else than it seems to',
    isStructural: true,
  },
  {
    pattern: /^\u2013(?= \S)/g,
    effect: 'YAML reads it as text, not as the dash of a list item',
    isStructural: true,
  },
  {
    pattern: new RegExp(`${ODD_SPACE}$`, 'g'),
    effect: 'It becomes part of the name or value, which then matches nothing',
  },
  {
    pattern:
      /^[\u2018\u201c-\u201e](?=[^\u2018\u2019\u201c-\u201e]*[\u2019\u201c\u201d"']$)|[\u2019\u201c\u201d]$(?<=^[\u2018\u201c-\u201e].{1,500})/g,
    effect: 'YAML does not take it for a quote, so the marks become part of the value',
  },
];

function pasted(subject: string, edits: FixProposal['edits'], effect: string): Diagnostic | undefined {
  const at = edits[0]?.at;
  return (
    at && {
      at,
      message: `This ${subject} has ${pastedCharacterName(textOf(at).charAt(0)) ?? ''}, as text pasted from a web page often does`,
      help: `${effect}. Type the plain character in its place.`,
      fix: { safe: false, edits },
      explains: 'line',
    }
  );
}

function plainEdits(span: Span, pattern: RegExp): FixProposal['edits'] {
  return [...textOf(span).matchAll(pattern)].map(({ 0: found, index }) => ({
    at: span.file.span(span.start + index, span.start + index + found.length),
    text: found.replace(/./g, plainCharacter),
  }));
}

function opensLine({ file, start }: Span): boolean {
  return /^[ -]*$/.test(file.text.slice(start - file.position(start).column + 1, start));
}

function misreading(value: StringValue, isKey: boolean): Diagnostic | undefined {
  if (value.style !== 'plain' || !PASTED_CHARACTER.test(textOf(value))) return undefined;
  for (const { pattern, effect, isStructural } of MISREADINGS) {
    const edits = plainEdits(value, pattern);
    const [first] = edits;
    if (!first || (/["']/.test(first.text) && first.at.start !== value.start)) continue;
    const reshapes = isStructural === true && opensLine(value);
    if (first.text === '-' && !reshapes) continue;
    const found = pasted(isKey ? 'key' : 'value', edits, effect);
    return found && { ...found, severity: isKey ? 'error' : undefined, explains: reshapes || isKey ? 'file' : 'line' };
  }
  return undefined;
}

/** Text in curly quotes that holds a colon is read as a key and its value. */
function withinCurlyQuotes(key: Value, value: Value): Value | undefined {
  const isOpen = /^[\u2018\u201c][^\u2019\u201d]*$/.test(textOf(key));
  return isOpen && value.kind === 'string' && value.start > key.end ? { ...key, end: value.end } : undefined;
}

function checkDocument(root: Value, report: Reporter): void {
  const check = (value: Value, isKey: boolean): void => {
    const found = value.kind === 'string' ? misreading(value, isKey) : undefined;
    if (found) report(found);
  };
  // Text of another format may have been tried as YAML, and is then one long scalar.
  if (isScalar(root) && !YAML_NAME.test(root.file.derivation?.name ?? root.file.path)) return;
  walk(root, (value, entry) => {
    if (value.kind === 'map')
      for (const { key, value: own } of value.entries.values()) check(withinCurlyQuotes(key, own) ?? key, true);
    check(value, false);
    const name = String(entry?.key.value);
    if (
      value.kind === 'string' &&
      value.style === 'block' &&
      YAML_NAME.test(name) &&
      PASTED_CHARACTER.test(value.value)
    )
      for (const inner of parseYaml(embeddedDocument(value, name), 'go').documents) checkDocument(inner, report);
  });
}

/** The reader of INI inventories names the other look-alikes itself, where they break a line. */
function checkIni(file: SourceFile, report: Reporter): void {
  for (const line of significantLines(file)) {
    const edits = plainEdits(file.span(line.start, line.start + line.text.search(/\s#|$/)), INVISIBLE);
    const found = pasted('line', edits, 'It becomes part of the name or value, which then matches nothing');
    if (found) report(found);
  }
}

export default defineRule({
  id: 'syntax/pasted-character',
  on: validatedFiles,
  severity: 'warning',
  summary: 'No non-breaking space, curly quote or invisible character changes what a file means.',
  example: {
    wrong: { 'hosts.yml': 'web:\n  hosts:\n    web1:\n      ansible_user: \u201cdeploy\u201d\n' },
    right: { 'hosts.yml': 'web:\n  hosts:\n    web1:\n      ansible_user: "deploy"\n' },
  },
  check(file, report) {
    if (!PASTED_CHARACTER.test(file.text)) return;
    const documents = yamlIn(file);
    if (INI_NAME.test(file.path) && !file.text.startsWith('#!') && documents.every(({ kind }) => kind !== 'map'))
      checkIni(file, report);
    else for (const root of documents) checkDocument(root, report);
  },
});
