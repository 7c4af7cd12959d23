import { CodeActionKind, type CodeAction, type Range, type WorkspaceEdit } from 'vscode-languageserver';
import { groupBy } from '../core/collections.js';
import type { Edit, Finding, Fix } from '../core/finding.js';
import { quote } from '../core/wording.js';
import { ignoreCommentFor } from '../engine/suppress/write-comment.js';
import { diagnosticOf } from './diagnostics.js';
import type { Places } from './places.js';
import type { Held } from './repositories.js';

/** With versions, an editor refuses an edit of a text that has changed since. */
function editOf(edits: readonly Edit[], places: Places, withVersions: boolean): WorkspaceEdit {
  const documentChanges = [...groupBy(edits, ({ file }) => file)].map(([path, inFile]) => ({
    textDocument: { uri: places.uriOf(path), version: places.versionOf(path) ?? null },
    edits: inFile.map((edit) => ({ range: places.locationOf(edit).range, newText: edit.text })),
  }));
  return withVersions
    ? { documentChanges }
    : { changes: Object.fromEntries(documentChanges.map((each) => [each.textDocument.uri, each.edits])) };
}

function titleOf({ rule }: Finding, { safe, edits }: Fix): string {
  const text = edits.length === 1 ? edits[0]?.text.trim() : undefined;
  return `Fix ${rule}${text && !text.includes('\n') ? `: write ${quote(text)}` : ''}${safe ? '' : ' (check the result)'}`;
}

/** For the findings on the lines of `range`: safe fixes, then guesses, then ignore comments. */
export async function actionsAt(
  { repository, path }: Held,
  range: Range,
  withVersions: boolean,
): Promise<CodeAction[]> {
  await repository.settled();
  const { places } = repository;
  const findings = repository.findings.filter((finding) => {
    if (finding.file !== path) return false;
    const { start, end } = places.locationOf(finding).range;
    return start.line <= range.end.line && range.start.line <= end.line;
  });
  const file = findings.length > 0 ? (await repository.db()).read(path) : undefined;
  const action = (finding: Finding, title: string, edits: readonly Edit[], isPreferred: boolean): CodeAction => ({
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [diagnosticOf(finding, places)],
    isPreferred,
    edit: editOf(edits, places, withVersions),
  });
  const fixes = findings
    .flatMap((each) => (each.fix ? action(each, titleOf(each, each.fix), each.fix.edits, each.fix.safe) : []))
    .sort((left, right) => Number(right.isPreferred) - Number(left.isPreferred));
  const ignores = [...groupBy(findings, ({ rule, line }) => `${rule} ${line}`).values()].flatMap(([finding]) => {
    const { rule, line } = finding;
    const text = file && ignoreCommentFor(file, line, rule);
    const start = { file: path, line, column: 1, endLine: line, endColumn: 1 };
    return text === undefined ? [] : action(finding, `Ignore ${rule} here`, [{ ...start, text }], false);
  });
  return [...fixes, ...ignores];
}
