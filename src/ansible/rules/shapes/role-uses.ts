import { groupBy } from '../../../core/collections.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { ownPlays } from '../../playbooks/run-files.js';
import { isLoadedAtStart } from '../references/certainty.js';

const usesByRole = defineQuery('uses of each role', (db) =>
  groupBy(
    db.get(ownPlays).flatMap(({ run }) => run.roleUses),
    ({ role }) => role?.path,
  ),
);

/** Whether some playbook cannot load without the role in this folder. */
export function isRoleLoadedAtStart(db: Db, role: string): boolean {
  return (db.get(usesByRole).get(role) ?? []).some(({ via, site }) => via !== 'include' && isLoadedAtStart(site));
}
