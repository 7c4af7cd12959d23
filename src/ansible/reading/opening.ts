import { LIMITS } from '../../source/limits.js';
import { SourceFile, type Span } from '../../source/source-file.js';
import type { Workspace } from '../../source/workspace.js';
import type { Notes } from './notes.js';

/** A place for findings about a folder, or about a file that has no text. */
export function startOf(path: string): Span {
  return new SourceFile(path, '').span(0, 0);
}

export function isVaultFile(file: SourceFile): boolean {
  return file.text.startsWith('$ANSIBLE_VAULT;');
}

/** The text of a source or variables file. If it cannot be had, the notes say why; `unseen` completes that reason. */
export function openText(workspace: Workspace, path: string, notes: Notes, unseen: string): SourceFile | undefined {
  const file = workspace.open(path);
  if (file instanceof SourceFile && !isVaultFile(file)) return file;
  if (file instanceof SourceFile) notes.unseen.set(file.path, `it is encrypted with Ansible Vault, so ${unseen}`);
  else if (file.cause !== 'too-large') notes.unseen.set(path, `${file.reason}, so ${unseen}`);
  else
    notes.problems.push({
      kind: 'limit',
      at: startOf(workspace.realPath(path) ?? path),
      message: `This file is larger than the file size limit of ${LIMITS.fileBytes / 2 ** 20} MiB`,
      help: 'Its inventory was not checked. Split the file, or exclude it.',
    });
  return undefined;
}
