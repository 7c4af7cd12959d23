import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.js';
import { spanOf, type Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { ancestorsOf, childOf, folderOf, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { valueAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { filesWithRole } from '../../../repo/files.js';
import { isGitIgnored } from '../../../repo/ignored.js';
import { baseRevision, defineQuery, type Db } from '../../../workspace/query.js';
import { ansibleLayout } from '../../discovery/layout.js';
import { documentOf } from '../../playbooks/files.js';
import type { Play, Role, RoleUse } from '../../playbooks/model.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { roleFolders } from '../../playbooks/recognition.js';
import { requiredRoles } from '../../playbooks/requirements.js';
import { ownPlays } from '../../playbooks/run-files.js';
import { rolePart } from '../../playbooks/search.js';
import { changing } from '../example.js';
import type { Missing } from './absent-file.js';
import { isLoadedAtStart, surelyRuns } from './certainty.js';
import { isWrittenByTool } from './made-later.js';

const SYMPTOM = 'Ansible would stop with "the role was not found".';
const REMOVES = 'This change removes the role';

interface Use extends RoleUse {
  readonly play: Play;
}

/** What scripts and instructions say of roles that come from elsewhere. */
const otherSources = defineQuery('other sources of roles', (db) => {
  const texts = filesWithRole(db, 'automation', 'program', 'docs').map(({ text }) => text);
  return {
    setsPath: texts.some((text) => /ANSIBLE_ROLES_PATH|ANSIBLE_CONFIG\b|galaxy_roles_path/.test(text)),
    installs: texts.flatMap((text) => text.match(/ansible-galaxy +(?:role +)?install\b.*/g) ?? []),
  };
});

const doubtfulUses = defineQuery('roles that are not found', (db) => {
  const uses = db
    .get(ownPlays)
    .flatMap((play) =>
      play.run.roleUses
        .filter(({ reference }) => reference.state === 'missing' || (reference.state === 'found' && reference.isGuess))
        .map((use): Use => ({ ...use, play })),
    );
  return [...groupBy(uses, ({ name }) => name).values()]
    .map((same) => ({ db, use: same.find(isSurelyOpened) ?? same[0] }))
    .filter(({ use }) => isOwnContent(db, use.name.file.path) && !mayComeFromCollection(db, use));
});

const FOUND_FOR_EACH_ABSENT = 10;

/** Whether the files do not show the path to the roles, yet nearly all that plays name lie in the repository. */
const keepsItsRoles = defineQuery('nearly all roles are in the repository', (db) => {
  const references = db.get(ownPlays).flatMap(({ run }) => run.roleUses.map(({ reference }) => reference));
  const count = (state: string): number =>
    new Set(references.filter((each) => each.state === state).map(({ name }) => name)).size;
  return count('found') >= FOUND_FOR_EACH_ABSENT * count('missing');
});

function isSurelyOpened({ play, site }: Use): boolean {
  const caller = site.enclosing.at(-1)?.node;
  return isLoadedAtStart(site) || play.run.tasks.some((task) => task.node === caller && surelyRuns(play, task));
}

function mayComeFromCollection(db: Db, { play, site }: Use): boolean {
  const metas = site.roles.flatMap(({ role }) => db.get(rolePart, childOf(role.path, 'meta/main')).map(documentOf));
  return (
    [play.node, ...site.enclosing.map(({ node }) => node), ...metas].some((node) => valueAt(node, 'collections')) ||
    ancestorsOf(play.file.path).some(
      (folder) => db.kind(childOf(folder, 'galaxy.yml')) && db.kind(childOf(folder, 'meta')),
    )
  );
}

/** The role is in the repository, but no ansible.cfg leads to it. */
function offThePath(db: Db, { play, name: at, reference: { name } }: Use, role: Role): Diagnostic | undefined {
  const layout = db.get(ansibleLayout);
  const { folder, rolesPathElsewhere } = layout.settingsFor(play.file.path);
  const holder = folderOf(role.path);
  const isNamed = [...layout.configs.values()].some(
    (each) =>
      each.rolesPath.some((path) => db.realPath(path) === holder) &&
      each.folder !== undefined &&
      ancestorsOf(play.file.path).includes(each.folder),
  );
  if (folder === undefined || rolesPathElsewhere || isNamed || /[./]/.test(name)) return undefined;
  if (db.get(otherSources).setsPath) return undefined;
  return {
    at,
    severity: 'warning',
    message: `The role ${quote(name)} is in ${quote(`${holder}/`)}, where this playbook does not look for roles`,
    help: `${SYMPTOM} Add ${quote(posix.relative(`/${folder}`, `/${holder}`) || '.')} to roles_path in ${quote(childOf(folder, 'ansible.cfg'))}.`,
    identity: name,
  };
}

/** Ansible takes any folder for a role, whatever it holds. */
function withoutParts({ at, name }: Missing, folder: string): Diagnostic {
  return {
    at,
    severity: 'warning',
    message: `The role ${quote(name)} does nothing, because ${quote(`${folder}/`)} has no tasks folder`,
    help: 'Ansible takes the folder for an empty role, and reports success. Put its tasks in tasks/main.yml.',
    identity: name,
  };
}

function absent(db: Db, use: Use, reference: Missing): Diagnostic | undefined {
  const { at, name, searched } = reference;
  const { setsPath, installs } = db.get(otherSources);
  const required = db.get(requiredRoles);
  const folders = [...new Set(searched.map(folderOf))];
  const local = folders.flatMap((folder) =>
    db.list(folder).filter((each) => db.get(roleFolders).has(db.realPath(childOf(folder, each)) ?? '\0')),
  );
  const base = db.get(baseRevision);
  const isRemoved =
    base !== undefined && (searched.some((path) => base.kind(path)) || base.get(requiredRoles).has(name));
  const added =
    base && isRemoved ? local.filter((each) => !folders.some((folder) => base.kind(childOf(folder, each)))) : [];
  const meant =
    didYouMean(nameOf(name), [...local, ...required], 'host-or-group') ?? (added.length === 1 ? added[0] : undefined);
  const ignored = searched.filter((path) => isGitIgnored(db, path));
  const isIgnoredByName = ignored.some((path) => !isGitIgnored(db, childOf(folderOf(path), 'any-role')));
  if (isIgnoredByName || installs.some((command) => command.includes(name))) return undefined;

  const { rolesPath, rolesPathElsewhere } = db.get(ansibleLayout).settingsFor(use.play.file.path);
  const isGalaxyName = nameOf(name).includes('.');
  // With no visible path to the roles, one of several with this name may be the one that is meant.
  const hasNamesake = [...db.get(roleFolders)].some((folder) => nameOf(folder) === nameOf(name));
  const isUnlisted = isGalaxyName ? required.size === 0 : local.length === 0 && (hasNamesake || !db.get(keepsItsRoles));
  const hasOtherPlace = setsPath || rolesPathElsewhere || ignored.length > 0 || isUnlisted;
  const isFetched = db.get(isWrittenByTool, childOf('roles', name));
  if (isFetched || (hasOtherPlace && meant === undefined && !isRemoved)) return undefined;
  const namesake = searched.find((path) => db.kind(path) === 'folder');
  if (namesake !== undefined) return withoutParts(reference, namesake);
  // Unless roles_path replaces them, Ansible also looks in ~/.ansible/roles and /etc/ansible/roles.
  const isMeantToBeHere = local.length > 0 && (rolesPath.length > 0 || meant !== undefined);
  const isLocalOnly = isMeantToBeHere && !hasOtherPlace && !isGalaxyName && required.size + installs.length === 0;
  const fault = isRemoved
    ? `${REMOVES} ${quote(name)}, which is still used here`
    : `The role ${quote(name)} is neither in the repository nor in a requirements file`;
  return {
    at,
    severity:
      isSurelyOpened(use) && (isLocalOnly || (isRemoved && !setsPath && !rolesPathElsewhere)) ? 'error' : 'warning',
    message: meant === undefined ? fault : `${fault}; did you mean ${quote(meant)}?`,
    help: `${SYMPTOM} It looks in ${listOf(folders.map((folder) => quote(`${folder || '.'}/`)))}. If the role is installed from elsewhere, list it in requirements.yml.`,
    fix: meant === undefined ? undefined : replaceWithin(at, nameOf(name), meant, 'unsafe'),
    identity: name,
  };
}

function faultOf(db: Db, use: Use): Diagnostic | undefined {
  const { reference, role } = use;
  const isFromSource = /[,:]/.test(reference.name) || valueAt(use.site.enclosing.at(-1)?.node, 'src');
  if (isFromSource || reference.name.split('/').some((step) => db.get(requiredRoles).has(step))) return undefined;
  return reference.state === 'missing' ? absent(db, use, reference) : role && offThePath(db, use, role);
}

const FEWEST_TO_JOIN = 3;

/** A role that many playbooks lack is one fault. A typo, or a role that the change removes, needs an edit in each. */
const faults = defineQuery('faults in the names of roles', (db): Diagnostic[] => {
  const all = db.get(doubtfulUses).flatMap(({ use }) => faultOf(db, use) ?? []);
  return [...groupBy(all, ({ message, severity }) => `${severity ?? ''} ${message}`).values()].flatMap((same) => {
    const [first, ...others] = same;
    if (same.length < FEWEST_TO_JOIN || first.fix || first.message.startsWith(REMOVES)) return same;
    const related = others.map(({ at }) => ({ at, message: 'It is used here too' }));
    return [{ ...first, related, instances: same.map(({ at }) => spanOf(at).file.path) }];
  });
});

const using = (role: string): string => `- hosts: web\n  roles:\n    - ${role}\n`;

export default defineRule({
  id: 'ansible/missing-role',
  on: faults,
  severity: 'error',
  summary: 'Each role that a play uses is where Ansible looks for it, or in a requirements file.',
  example: changing('site.yml', using('ngnix'), using('nginx'), { 'roles/nginx/tasks/main.yml': '- ping:\n' }),
  check(fault, report) {
    report(fault);
  },
});
