import { SourceFile } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { isEmpty } from '../../core/value.js';
import { parserFor } from '../../formats/by-ending.js';
import { listChecked, listSkipped } from '../../repo/listing.js';
import { EXCLUDED, reasonToLeave } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import type { Candidate } from './candidate.js';

/** The documents of the files that a policy names. One that cannot be read is listed as skipped. */
export function fileCandidates(db: Db, matches: (path: string) => boolean): Candidate[] {
  return db.files.filter(matches).flatMap((path) => {
    const parse = parserFor(path);
    if (!parse || reasonToLeave(db, path) === EXCLUDED) return [];
    const file = db.open(path);
    const parsed = file instanceof SourceFile ? parse(file) : undefined;
    const documents = parsed?.documents.filter((document) => !isEmpty(document)) ?? [];
    if (parsed?.problems.length === 0) listChecked(db, path, 'policy');
    else listSkipped(db, path, `a policy names it, but ${'reason' in file ? file.reason : 'it has a syntax error'}`);
    return documents.map((document) => ({ value: withUnknowns(document), options: {} }));
  });
}
