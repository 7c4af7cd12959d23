import { parserFor } from '../../formats/by-ending.js';
import { SourceFile } from '../../source/source-file.js';
import { withUnknowns } from '../../source/unknowns.js';
import { isEmpty } from '../../source/value.js';
import { EXCLUDED, type Analysis } from '../context.js';
import type { Candidate } from './candidate.js';

/** The documents of the files that a policy names. One that cannot be read is listed as skipped. */
export function fileCandidates(analysis: Analysis, matches: (path: string) => boolean): Candidate[] {
  return analysis.workspace.files.filter(matches).flatMap((path) => {
    const parse = parserFor(path);
    if (!parse || analysis.reasonToLeave(path) === EXCLUDED) return [];
    const file = analysis.workspace.open(path);
    const parsed = file instanceof SourceFile ? parse(file) : undefined;
    const documents = parsed?.documents.filter((document) => !isEmpty(document)) ?? [];
    if (parsed?.problems.length === 0) analysis.checked(path, 'policy');
    else analysis.skipped(path, `a policy names it, but ${'reason' in file ? file.reason : 'it has a syntax error'}`);
    return documents.map((document) => ({ value: withUnknowns(document), options: {} }));
  });
}
