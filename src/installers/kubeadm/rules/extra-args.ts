import type { FixProposal } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { entriesAt, isScalar, type Entry } from '../../../core/value.js';
import { argumentsInOtherForm } from '../argument-lists.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

/** Rewrites a mapping with one plain flag a line as a list. */
function asList({ value }: Entry): FixProposal | undefined {
  const entries = [...entriesAt(value).values()];
  const edits = entries.flatMap(({ key, value: setting }) => {
    const { file } = key;
    const { line, column } = file.position(key.start);
    const isAlone =
      file
        .lineText(line)
        .slice(0, column - 1)
        .trim() === '' &&
      key.start >= value.start &&
      key.end <= value.end;
    if (
      !isAlone ||
      setting.start < key.end ||
      file.position(setting.end).line !== line ||
      !(isScalar(setting) || setting.kind === 'unknown') ||
      setting.kind === 'null'
    )
      return [];
    const text = setting.kind === 'number' || setting.kind === 'boolean' ? `"${textOf(setting)}"` : textOf(setting);
    const lineBreak = file.text.includes('\r\n') ? '\r\n' : '\n';
    return {
      at: file.span(key.start, setting.end),
      text: `- name: ${textOf(key)}${lineBreak}${' '.repeat(column + 1)}value: ${text}`,
    };
  });
  return edits.length > 0 && edits.length === entries.length && !textOf(value).startsWith('{')
    ? { safe: true, edits }
    : undefined;
}

export default defineRule({
  id: 'kubeadm/extra-args',
  on: kubeadmConfigs,
  severity: 'error',
  summary: 'Extra flags are a list in v1beta4, and a mapping before it.',
  example: {
    wrong: clusterWith('apiServer:\n  extraArgs:\n    event-ttl: 3h'),
    right: clusterWith('apiServer:\n  extraArgs:\n    - name: event-ttl\n      value: 3h'),
  },
  check({ documents }, report) {
    for (const document of documents) {
      for (const { path, entry } of argumentsInOtherForm(document)) {
        const isMapping = entry.value.kind === 'map';
        const form = isMapping
          ? 'a mapping, but v1beta4 needs a list of name and value'
          : `a list, but ${document.version ?? ''} needs a mapping`;
        report({
          at: entry.key,
          message: `${path.join('.')} is ${form}`,
          help: `kubeadm refuses the file ("cannot unmarshal ${isMapping ? 'object' : 'array'} into Go struct field"). Write each flag as ${isMapping ? '"- name: FLAG" with "value: TEXT" beneath it' : '"FLAG: TEXT"'}.`,
          fix: isMapping ? asList(entry) : undefined,
        });
      }
    }
  },
});
