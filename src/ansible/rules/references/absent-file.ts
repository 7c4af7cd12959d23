import type { Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { folderOf } from '../../../core/paths.js';
import { listOf, quote } from '../../../core/wording.js';
import type { Reference } from '../../playbooks/model.js';
import type { FileEvidence } from './meant-file.js';

export type Missing = Reference & { readonly state: 'missing' };

/** The finding for a file that Ansible does not find. `symptom` is what it then does. */
export function absentFile(
  { at, name, searched, kind }: Missing,
  { isRemoved, meant, elsewhere }: FileEvidence,
  noun: string,
  symptom: string,
): Diagnostic {
  const folders = [...new Set(searched.map(folderOf))].map((folder) => quote(`${folder || '.'}/`));
  const fault = isRemoved ? `This change removes the ${noun} ${quote(name)}, which is still used here` : undefined;
  const hint = meant === undefined && elsewhere !== undefined ? ` There is one at ${quote(elsewhere)}.` : '';
  return {
    at,
    message: `${fault ?? `The ${noun} ${quote(name)} does not exist`}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
    help: `${symptom} It looks in ${listOf(folders, 'and', 3)}.${hint}`,
    fix: meant === undefined ? undefined : replaceWithin(at, name, meant, 'unsafe'),
    identity: `${kind} ${name}`,
  };
}
