import type { Span } from '../../../core/source-file.js';
import type { Db } from '../../../workspace/query.js';
import { ansibleRelease, shareBefore } from '../../release/index.js';

/** Whether the repository allows no release before `version`. With no pin, the owner may well run an old one. */
export function isPinnedFrom(db: Db, { file }: Span, version: string): boolean {
  return shareBefore(ansibleRelease(db, file.path), version) === 'none';
}
