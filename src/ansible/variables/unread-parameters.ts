import { isWithin } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { entriesAt, type Value } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { playbookIndex, type VariableRead } from '../playbooks/index.js';
import type { Role } from '../playbooks/model.js';
import { isOwnContent } from '../playbooks/ownership.js';
import { ownPlays } from '../playbooks/run-files.js';
import { isUnread } from './inquiry.js';
import { endingChange, wordChange } from './near-names.js';

/** A value that nothing reads, and the read that it was meant for. */
export interface UnreadSetting {
  readonly name: string;
  readonly at: Span;
  readonly read: VariableRead;
  readonly others: readonly { readonly at: Span }[];
}

function unreadIn(db: Db, given: Value, role: Role): UnreadSetting[] {
  const index = db.get(playbookIndex);
  const passed = entriesAt(given);
  return [...passed].flatMap(([name, { key }]) => {
    if (name.startsWith('ansible_') || index.namesRead.has(name)) return [];
    const [meant, ...more] = role.defaults
      .flatMap(({ entries }) => [...entries.keys()])
      .filter((other) => !passed.has(other) && (wordChange(name, other) ?? endingChange(name, other) === 'added'));
    if (meant === undefined || more.length > 0 || !isUnread(db, name)) return [];
    const read = index.readsOf(meant).find(({ at }) => isWithin(at.file.path, role.path));
    return read ? [{ name, at: key, read, others: [] }] : [];
  });
}

/** What is passed to a role under nearly the name of one of its defaults, which then stays in force. */
export const unreadParameters = defineQuery('unread parameters of roles', (db): UnreadSetting[] => {
  const roleOf = new Map<Value, Role>();
  for (const { run } of db.get(ownPlays)) {
    // A role that is not here may read what its callers were given.
    const open = new Set(run.roleUses.flatMap(({ role, site }) => (role ? [] : site.roles.map((each) => each.role))));
    for (const { role, name, site } of run.roleUses) {
      const entry = site.enclosing.at(-1)?.node;
      if (!role || !entry || open.has(role)) continue;
      for (const given of [site.parameters.at(-1), site.entryVars.at(-1), site.vars.at(-1)])
        if (given?.file === name.file && given.start >= entry.start && given.end <= entry.end) roleOf.set(given, role);
    }
  }
  return [...roleOf].flatMap(([given, role]) => (isOwnContent(db, given.file.path) ? unreadIn(db, given, role) : []));
});
