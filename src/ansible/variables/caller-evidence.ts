import { groupBy } from '../../core/collections.js';
import { isWithin, nameOf } from '../../core/paths.js';
import { isSecretName } from '../../core/secrets.js';
import type { SourceFile } from '../../core/source-file.js';
import { entryAt } from '../../core/value.js';
import { defineQuery } from '../../workspace/query.js';
import { ownPlays } from '../playbooks/run-files.js';
import { gapOfPlay, variablesGivenAt } from '../playbooks/scope.js';
import type { Gap } from './gaps.js';
import { samplesByKey } from './hidden-evidence.js';
import { isHidden, mayBePrivate, type Evidence, type Inquiry } from './inquiry.js';
import { REACH } from './reach.js';
import { absentRolesOf, isNamedLike } from './stray-evidence.js';

// Evidence from the other uses of a role: they give it what this one does not.

const usesByRole = defineQuery('uses of roles', (db) =>
  groupBy(
    db.get(ownPlays).flatMap((play) => play.run.roleUses.map((use) => ({ play, use }))),
    ({ use }) => use.role?.path,
  ),
);

/** Whether the run comes to the read, and nothing that the files do not show is likely to set the name. */
function isNeeded({ db, catalogue, name }: Inquiry, { reach, throughHostvars, play, audiences, task }: Gap): boolean {
  if (reach === REACH.doubtful || throughHostvars || catalogue.isSetInInventory(name) || isSecretName(name))
    return false;
  if (db.get(samplesByKey).has(name) || isNamedLike(absentRolesOf(play), name)) return false;
  const isSealed = (file: SourceFile): boolean =>
    file.text.startsWith('$ANSIBLE_VAULT') && task.roles.some(({ role }) => isWithin(file.path, role.path));
  if ([...play.run.files.keys()].some(isSealed)) return false;
  return !mayBePrivate(name) || !(db.get(gapOfPlay, play) ?? audiences.some(isHidden));
}

export function otherCaller(inquiry: Inquiry, gap: Gap): Evidence | undefined {
  const { db, name, isSetNowhere } = inquiry;
  const { roles, enclosing } = gap.task;
  // A role may hand its own template or value to another.
  const role = roles.find((each) => isWithin(gap.at.file.path, each.role.path))?.role ?? gap.task.role;
  if (!role || isSetNowhere || !isNeeded(inquiry, gap)) return undefined;
  const uses = db.get(usesByRole).get(role.path) ?? [];
  const given = uses
    .flatMap(({ play, use }) => variablesGivenAt(play, use.site))
    .map((map) => entryAt(map, name))
    .find(Boolean);
  if (!given) return undefined;
  const own = uses.findLast(
    ({ play, use }) => play === gap.play && use.site.enclosing.every((each) => enclosing.includes(each)),
  );
  return {
    says: ` where ${(own?.use.name ?? gap.play).file.path} uses the role ${nameOf(role.path)}, though another use of the role sets it`,
    advice: 'Set it there too, or give it a default in the role.',
    isOfAllHosts: true,
    related: [
      { at: own?.use.name ?? gap.play.hosts, message: 'The role is used without it here' },
      { at: given.key, message: `${name} is set here for another use` },
    ],
  };
}

export function otherRole(inquiry: Inquiry, gap: Gap): Evidence | undefined {
  const { db, catalogue, name } = inquiry;
  const settings = catalogue.settingsOf(name);
  const [first] = settings;
  if (!first || settings.some(({ source }) => source !== 'role') || !isNeeded(inquiry, gap)) return undefined;
  if (db.get(gapOfPlay, gap.play) || gap.audiences.some(({ hosts }) => hosts.length === 0)) return undefined;
  if (gap.play.run.roleUses.some(({ role }) => role && settings.some(({ at }) => isWithin(at.file.path, role.path))))
    return undefined;
  return {
    says: `: it is in ${first.at.file.path}, but the play in ${gap.play.file.path} does not use that role`,
    advice: 'Move it to group_vars, or give it a default where it is read.',
    isOfAllHosts: true,
    related: [
      { at: first.at, message: `${name} is set here` },
      { at: gap.play.hosts, message: 'This play does not use the role' },
    ],
  };
}
