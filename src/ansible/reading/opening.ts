import { CIPHERTEXT } from '../../core/classify.js';
import { LIMITS } from '../../core/limits.js';
import { SourceFile, type Span } from '../../core/source-file.js';
import type { Db } from '../../workspace/query.js';
import type { Notes } from './notes.js';

/** A place for findings about a folder, or about a file that has no text. */
export function startOf(path: string): Span {
  return new SourceFile(path, '').span(0, 0);
}

const SEALS: readonly (readonly [RegExp, string])[] = [
  [/^\s*\$ANSIBLE_VAULT;/, 'it is encrypted with Ansible Vault'],
  [CIPHERTEXT, 'it is encrypted'],
  [/^version https:\/\/git-lfs/, 'it is kept in Git LFS'],
];

/** Ansible decrypts a file only if the header is the very first thing in it. */
export function textAboveVaultHeader(file: SourceFile): Span | undefined {
  const start = file.text.indexOf('$ANSIBLE_VAULT;');
  const above = file.text.slice(0, Math.max(start, 0));
  const isFiller = (line: string): boolean => /^(?:(?:---\s*)?#.*|---|%YAML.*|)$/.test(line.trim());
  const lines = above.split('\n');
  return start > 0 && lines.at(-1)?.trim() === '' && lines.every(isFiller) ? file.lineSpan(1) : undefined;
}

/** Why the text in the repository is not what Ansible will read, if it is not. */
export function sealOf({ text }: SourceFile): string | undefined {
  return SEALS.find(([sign]) => sign.test(text))?.[1];
}

/** The text of a source or variables file. If it cannot be had, the notes say why; `unseen` completes that reason. */
export function openText(db: Db, path: string, notes: Notes, unseen: string): SourceFile | undefined {
  const file = db.open(path);
  if (file instanceof SourceFile) {
    const seal = sealOf(file);
    if (seal === undefined) return file;
    notes.unseen.set(file.path, `${seal}, so ${unseen}`);
  } else if (file.cause !== 'too-large') notes.unseen.set(path, `${file.reason}, so ${unseen}`);
  else
    notes.problems.push({
      kind: 'limit',
      at: startOf(db.realPath(path) ?? path),
      message: `This file is larger than the file size limit of ${LIMITS.fileBytes / 2 ** 20} MiB`,
      help: 'Its inventory was not checked. Split the file, or exclude it.',
    });
  return undefined;
}
