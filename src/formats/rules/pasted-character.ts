import type { Diagnostic } from '../../finding/diagnostic.js';
import { defineRule, type Reporter } from '../../finding/rule.js';
import { defineSubject } from '../../finding/subject.js';
import { textOf, type SourceFile } from '../../source/source-file.js';
import { walk, type StringValue, type Value } from '../../source/value.js';
import { PASTED_CHARACTER, pastedCharacterName, plainCharacter } from '../characters.js';
import { embeddedDocument, parseYaml, yamlReadFrom } from '../yaml/index.js';

/** The files that were validated. They are listed only when a rule asks, once every system has had its turn. */
export const checkedFiles = defineSubject<() => Iterable<SourceFile>>('checked files');

const BLANK = '\\u00a0\\u2000-\\u200b\\u202f\\u2060\\u3000\\ufeff';

/** Where a look-alike changes the meaning. Anywhere else, as in the middle of a sentence, it is just text. */
const MISREADINGS = [
  {
    pattern: new RegExp(`^[${BLANK}]{1,200}|(?<=^-|^[\\w.-]{1,100}:)[${BLANK}]{1,200}`, 'g'),
    effect:
      'YAML reads it as text, not as indentation or a separator, so the line means something else than it seems to',
  },
  {
    pattern: new RegExp(`[${BLANK}]$`, 'g'),
    effect: 'It becomes part of the name or value, which then matches nothing',
  },
  {
    pattern:
      /^[\u2018\u201c-\u201e](?=[^\u2018\u2019\u201c-\u201e]*[\u2019\u201c\u201d"']$)|(?<=^[\u2018\u201c-\u201e].{0,500})[\u2019\u201c\u201d]$/g,
    effect: 'YAML does not take it for a quote, so the marks become part of the value',
  },
];

function misreading(value: StringValue, isKey: boolean): Diagnostic | undefined {
  const text = textOf(value);
  if (value.style !== 'plain' || !PASTED_CHARACTER.test(text)) return undefined;
  for (const { pattern, effect } of MISREADINGS) {
    const edits = [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
      at: value.file.span(value.start + index, value.start + index + found.length),
      text: found.replace(/./g, plainCharacter),
    }));
    const [first] = edits;
    if (!first || (/["']/.test(first.text) && first.at.start !== value.start)) continue;
    return {
      at: first.at,
      message: `This ${isKey ? 'key' : 'value'} has ${pastedCharacterName(textOf(first.at).charAt(0)) ?? ''}, as text pasted from a web page often does`,
      help: `${effect}. Type the plain character in its place.`,
      fix: { safe: false, edits },
      severity: isKey ? 'error' : undefined,
    };
  }
  return undefined;
}

function checkDocument(root: Value, report: Reporter): void {
  const check = (value: Value, isKey: boolean): void => {
    const found = value.kind === 'string' ? misreading(value, isKey) : undefined;
    if (found) report(found);
  };
  if (root.kind !== 'map' && root.kind !== 'list') return;
  walk(root, (value, entry) => {
    if (value.kind === 'map') for (const { key } of value.entries.values()) check(key, true);
    check(value, false);
    const name = String(entry?.key.value);
    if (
      value.kind === 'string' &&
      value.style === 'block' &&
      /\.ya?ml$/.test(name) &&
      PASTED_CHARACTER.test(value.value)
    )
      for (const inner of parseYaml(embeddedDocument(value, name), 'go').documents) checkDocument(inner, report);
  });
}

export default defineRule({
  id: 'syntax/pasted-character',
  on: checkedFiles,
  severity: 'warning',
  summary: 'No non-breaking space or curly quote stands where YAML would read the plain character differently.',
  example: {
    wrong: { 'hosts.yml': 'web:\n  hosts:\n    web1:\n      ansible_user: \u201cdeploy\u201d\n' },
    right: { 'hosts.yml': 'web:\n  hosts:\n    web1:\n      ansible_user: "deploy"\n' },
  },
  check(files, report) {
    for (const file of files())
      if (PASTED_CHARACTER.test(file.text))
        for (const root of yamlReadFrom(file)?.documents ?? []) checkDocument(root, report);
  },
});
