import { replace } from '../../core/fix.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { valueAt, type MapValue, type Value } from '../../core/value.js';
import { kindOf } from '../../core/wording.js';
import { significantLines } from '../../formats/ini/index.js';
import { parseYaml } from '../../formats/yaml/index.js';
import type { Db } from '../../workspace/query.js';
import type { AnsibleSettings } from '../settings.js';
import { refuseDuplicateKeys } from './duplicates.js';
import type { Notes, Refusal } from './notes.js';
import { openText, textAboveVaultHeader } from './opening.js';
import { isFalsy } from './shapes.js';

export interface VariablesFile {
  readonly file: SourceFile;
  /** Absent if the file is empty or broken. */
  readonly root: MapValue | undefined;
}

export function readVariablesFile(
  db: Db,
  path: string,
  settings: AnsibleSettings,
  notes: Notes,
): VariablesFile | undefined {
  const written = db.read(path);
  const stray = written && textAboveVaultHeader(written);
  if (stray) {
    notes.refusals.push(misplacedVaultHeader(stray));
    return { file: written, root: undefined };
  }
  const file = openText(db, path, notes, 'its variables are unknown');
  if (!file) return undefined;
  const { documents, problems } = parseYaml(file, 'ansible');
  const [root] = documents;
  if (root?.kind === 'unknown') notes.unseen.set(file.path, 'it is encrypted, so its variables are unknown');
  else if (root?.kind !== 'map' && isWrittenAsIni(file)) notes.refusals.push(writtenAsIni(file));
  else if (problems.length > 0) notes.problems.push(...problems);
  else if (root && root.kind !== 'map' && !isFalsy(root)) notes.refusals.push(notAMapping(root));
  if (root?.kind !== 'map') return { file, root: undefined };
  refuseDuplicateKeys(root, settings, notes);
  const marked = valueAt(root, 'sops', 'mac') ? withUnknowns(root) : root;
  return { file, root: marked.kind === 'map' ? marked : root };
}

const STOPS = 'Ansible stops every command with "failed to combine variables, expected dicts".';
const INI_ASSIGNMENT = /^(\w+)\s*=\s*/;

function isWrittenAsIni(file: SourceFile): boolean {
  for (const { text } of significantLines(file))
    if (text !== '---') return INI_ASSIGNMENT.test(text) || /^\[[\w-]+:vars\]/.test(text);
  return false;
}

function writtenAsIni(file: SourceFile): Refusal {
  const lines = [...significantLines(file)].filter(({ text }) => text !== '---');
  const edits = lines.flatMap(({ text, start }) => {
    const [whole, name] = INI_ASSIGNMENT.exec(text) ?? [];
    return whole && name ? replace(file.span(start + name.length, start + whole.length), ': ', 'unsafe').edits : [];
  });
  return {
    kind: 'invalid-vars-file',
    at: lines[0] ?? file.lineSpan(1),
    message: 'This variables file is written as name=value, but Ansible reads it as YAML',
    help: `${STOPS} Whatever the format of the inventory, write "name: value" here.`,
    fix: edits.length === lines.length ? { safe: false, edits } : undefined,
  };
}

function misplacedVaultHeader(at: Span): Refusal {
  return {
    kind: 'invalid-vars-file',
    at,
    message: 'This encrypted file does not start with its $ANSIBLE_VAULT header, so Ansible reads it as plain text',
    help: `${STOPS} Delete everything before "$ANSIBLE_VAULT", from line 1 on.`,
    identity: 'This variables file holds text, not a mapping of names to values',
  };
}

function notAMapping(root: Value): Refusal {
  const { file } = root;
  return {
    kind: 'invalid-vars-file',
    at: file.span(root.start, Math.max(file.lineSpan(file.position(root.start).line).end, root.start)),
    message: `This variables file holds ${kindOf(root)}, not a mapping of names to values`,
    help: `${STOPS} Write each variable as "name: value", with a space after the colon and no dash before the name.`,
  };
}
