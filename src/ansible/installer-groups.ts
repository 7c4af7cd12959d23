import { defineCollection, defineQuery } from '../workspace/query.js';

/** Patterns for the names of the groups that an installer gives a meaning. */
export interface GroupNames {
  /** A file whose text has this is looked at, whatever it is called. */
  readonly mention?: RegExp;
  /** It reads them, beside the telling ones. */
  readonly read?: RegExp;
  /** Only an inventory for it has them. */
  readonly telling?: RegExp;
  /** They hold its control plane, so each cluster has one. */
  readonly controlPlane?: RegExp;
  /** It makes them when it runs. */
  readonly made?: RegExp;
  /** It needs them spelled so, though Ansible calls that invalid. */
  readonly required?: RegExp;
}

export const groupNames = defineCollection<GroupNames>('group names of installers');

export type InstallerGroups = Readonly<Record<keyof GroupNames, (group: string) => boolean>>;

/** Whether any installer says so of a group. */
export const installerGroups = defineQuery('groups of installers', (db): InstallerGroups => {
  const all = db.get(groupNames);
  const any = (kind: keyof GroupNames) => (group: string) => all.some((names) => names[kind]?.test(group));
  return {
    ...{
      mention: any('mention'),
      read: (group) => any('read')(group) || any('telling')(group),
      telling: any('telling'),
      controlPlane: any('controlPlane'),
    },
    ...{ made: any('made'), required: any('required') },
  };
});
