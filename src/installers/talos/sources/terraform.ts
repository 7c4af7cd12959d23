import { textAt } from '../../../core/settings.js';
import { SourceFile, type Trace } from '../../../core/source-file.js';
import type { Value } from '../../../core/value.js';
import { attempt, Rejection } from '../../../formats/building.js';
import { readBody } from '../../../formats/hcl/body.js';
import { ExpressionReader } from '../../../formats/hcl/expressions.js';
import { Scanner } from '../../../formats/hcl/scanner.js';
import { filesWithRole } from '../../../repo/files.js';
import { listChecked } from '../../../repo/listing.js';
import { reasonToLeave } from '../../../repo/scope.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { patchIn, patchOf, type Patch } from '../config/patch.js';
import { looksLikePatch } from './recognise.js';

const ENCODED =
  /^(?![ \t]*(?:#|\/\/))[^\n]*?\b(?:yaml|json)encode\(\s*(?=\{\s*"?(?:machine|cluster|apiVersion)"?\s*[=:])/gm;
const HEREDOC = /<<-?(\w+)\r?\n([^]*?)^[ \t]*\1\b/dgm;

function isTalosObject(value: Value): boolean {
  const version = textAt(value, 'apiVersion')?.value;
  return (
    version === 'v1alpha1' ||
    (value.kind === 'map' && [...value.entries.keys()].every((key) => /^(?:machine|cluster)$/.test(key)))
  );
}

/** YAML allows a whole document to be indented, so a heredoc is read where it stands. */
function heredocsIn(file: SourceFile): SourceFile[] {
  return [...file.text.matchAll(HEREDOC)].flatMap(({ 2: text = '', indices }) => {
    const [offset = 0] = indices?.[2] ?? [];
    const indent = /^(?:\s*\n)?( *)/.exec(text)?.[1] ?? '';
    if (!looksLikePatch(text.replace(new RegExp(`^${indent}`, 'gm'), ''), true) || /^[ \t]+---/m.test(text)) return [];
    const trace = (start: number, end: number): Trace => ({
      span: file.span(offset + start, offset + end),
      exact: true,
    });
    return new SourceFile(file.path, text, { derivation: { kind: 'embedded', name: 'a patch', trace } });
  });
}

const patchesInModule = defineQuery('Talos patches in Terraform', (db, file: SourceFile): Patch[] => {
  if (readBody(file) instanceof Rejection) return [];
  const encoded = [...file.text.matchAll(ENCODED)].flatMap(({ 0: lead, index }) => {
    const value = attempt(() => new ExpressionReader(new Scanner(file, index + lead.length)).read());
    return value instanceof Rejection || !isTalosObject(value) ? [] : patchOf(db, [value], value);
  });
  if (encoded.length > 0) listChecked(db, file.path, 'talos');
  return [...encoded, ...heredocsIn(file).map((heredoc) => db.get(patchIn, heredoc))];
});

/** The literal patches in modules that use the Talos provider: `yamlencode({...})` and heredocs. */
export function terraformPatches(db: Db): Patch[] {
  return filesWithRole(db, 'terraform')
    .filter(({ path, text }) => /"talos_machine_configuration/.test(text) && !reasonToLeave(db, path))
    .flatMap((file) => db.get(patchesInModule, file));
}
