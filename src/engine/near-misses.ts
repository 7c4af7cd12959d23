import { isRoleContent, isVariablesPath } from '../ansible/discovery/layout.js';
import { startsAsList } from '../ansible/playbooks/files.js';
import { SourceFile } from '../core/source-file.js';
import { hasLikelyName, isCandidate } from '../repo/candidates.js';
import { listedFiles } from '../repo/listing.js';
import { lookalikes, type Lookalike } from '../repo/lookalikes.js';
import { reasonToLeave } from '../repo/scope.js';
import { defineQuery, type Db } from '../workspace/query.js';

export const NOT_RECOGNISED = 'it is not recognised as an Ansible, Kubernetes or installer file';

const DATA_NAME = /(?:\.(?:ya?ml|json|ini|toml|tfvars)|(?:^|\/)[^./]+)$/i;
/** Many tools have a file of this name. */
const ANY_CLUSTER = /(?:^|\/)cluster\.(?:ya?ml|json)$/;
const MANIFEST_NAME = /\.ya?ml(\.j2)?$/i;

function looksLikeData(db: Db, file: SourceFile): boolean {
  const { text, path } = file;
  if (!DATA_NAME.test(path) || isRoleContent(path) || !/^[ \t]*[^\s#]/m.test(text.slice(0, 10_000))) return false;
  const isNamed =
    hasLikelyName(db, path) &&
    !/^apiVersion: /m.test(text) &&
    (!ANY_CLUSTER.test(path) || /\baddress\b.*\d/i.test(text));
  const hasSigns = ({ signs }: Lookalike): boolean => signs?.every((sign) => sign.test(text)) === true;
  return (isNamed || db.get(lookalikes).some(hasSigns)) && !startsAsList(file);
}

/** If the file is like one that a system would take, were it not for a typo: the reason for skipping it. */
export function nearMissOf(db: Db, file: SourceFile): string | undefined {
  const { text, path } = file;
  if (isVariablesPath(path) || text.startsWith('#!')) return undefined;
  if (looksLikeData(db, file)) return NOT_RECOGNISED;
  const like = MANIFEST_NAME.test(path) ? db.get(lookalikes).filter(({ isDamaged }) => isDamaged?.(file)) : [];
  return like.length > 0 ? (like.find(({ reason }) => reason)?.reason ?? NOT_RECOGNISED) : undefined;
}

/** Why each file was skipped. Near misses that no system has listed are added, so that no typo makes a file vanish. */
export const skippedFiles = defineQuery('skipped files', (db): ReadonlyMap<string, string> => {
  const { validated, skipped } = db.get(listedFiles);
  const missed = db.files.flatMap((path): [string, string][] => {
    if (validated.has(path) || skipped.has(path) || !isCandidate(path)) return [];
    const file = DATA_NAME.test(path) || MANIFEST_NAME.test(path) ? db.sniff(path) : undefined;
    const reason = file instanceof SourceFile && file.path === path ? nearMissOf(db, file) : undefined;
    return reason === undefined ? [] : [[path, reasonToLeave(db, path) ?? reason]];
  });
  return new Map([...skipped, ...missed]);
});
