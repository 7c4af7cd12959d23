import { groupBy, lazy, memoize } from '../../core/collections.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { childOf, folderOf, nameOf } from '../../core/paths.js';
import { defineRule } from '../../core/rule.js';
import { didYouMean } from '../../core/suggest.js';
import { stringAt } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import type { Estate } from './estate.js';
import { GROUP_VARS, renaming } from './example.js';
import { readLeftUndefined } from './needed-variables.js';
import { placeOfUnread, variableFolders, type SharedFolder } from './variable-folders.js';

/** An entry of a variables folder that is named after none of its inventories' groups or hosts. */
interface Orphan extends SharedFolder {
  readonly estate: Estate;
  readonly owner: string;
  /** The groups or hosts that have no entry, and so may be what was meant. */
  readonly unserved: () => readonly string[];
}

/** Many such entries are healthy, so one is reported only for a reason. It completes the message. */
type Sign = (orphan: Orphan) => (Pick<Diagnostic, 'related'> & { readonly reason: string }) | undefined;

/** Bounds the comparisons of names in one folder. */
const MOST_COMPARISONS = 2_000_000;

const inWrongFolder: Sign = ({ folder, users, owner }) => {
  if (folder.kind === 'host_vars')
    return users.some(({ groups }) => groups.has(owner))
      ? { reason: 'that is a group, so this belongs in group_vars' }
      : undefined;
  return users.some(({ hosts }) => hosts.has(owner))
    ? { reason: 'that is a host, so this belongs in host_vars' }
    : undefined;
};

const misspelt: Sign = ({ estate, folder, owner, unserved }) => {
  if (folder.kind === 'group_vars' ? estate.groupNames().has(owner) : estate.hasHost(owner)) return undefined;
  const shortened = (long: string, short: string): boolean => long.startsWith(`${short}.`) && !/^\d+$/.test(short);
  const unpadded = (name: string): string => name.replace(/(?<!\d)0+(?=\d)/g, '');
  const meant =
    didYouMean(owner, unserved(), 'host-or-group') ??
    unserved().find((name) => unpadded(name) === unpadded(owner)) ??
    (folder.kind === 'host_vars'
      ? unserved().find((name) => shortened(name, owner) || shortened(owner, name))
      : undefined);
  return meant === undefined ? undefined : { reason: `did you mean ${quote(meant)}?` };
};

const byAddress = memoize((estate: Estate) =>
  groupBy(estate.definitionsOf('ansible_host'), ({ value, layer }) =>
    layer === 'inline-host' ? stringAt(value)?.value : undefined,
  ),
);

const namedByAddress: Sign = ({ estate, folder, owner }) => {
  const host = folder.kind === 'host_vars' ? byAddress(estate).get(owner)?.[0].owner : undefined;
  return host === undefined || folder.entryFor(host)
    ? undefined
    : { reason: `that is the address of ${quote(host)}, and files go by name` };
};

const namedAfterInventory: Sign = ({ folder, users, owner }) => {
  const paths = [folderOf(folder.path), ...users.flatMap(({ path }) => [path.replace(/\.\w+$/, ''), folderOf(path)])];
  const names = paths.map(nameOf);
  return folder.kind === 'group_vars' && names.includes(owner)
    ? { reason: 'that is the name of the inventory, whose own group is "all"' }
    : undefined;
};

const holdsOthersFiles: Sign = ({ estate, folder, users, owner }) => {
  const isHosts = folder.kind === 'host_vars' || owner === 'host_vars';
  const inner = estate.db
    .list(childOf(folder.path, owner))
    .map((name) => name.replace(/\.(?:ya?ml|json)$/, ''))
    .find((name) => isHosts && users.some(({ hosts }) => hosts.has(name)));
  return inner === undefined ? undefined : { reason: `the file of ${quote(inner)} must lie directly in host_vars` };
};

const aloneDefinesWhatIsRead: Sign = ({ estate, folder, users, owner }) => {
  const read = readLeftUndefined(estate, [...(folder.entryFor(owner)?.scope.values() ?? [])].flat(), users);
  return (
    read && {
      reason: `only it defines ${read.name}, which a play needs`,
      related: [{ at: read, message: 'read here, with no default' }],
    }
  );
};

const SIGNS = [inWrongFolder, misspelt, namedByAddress, namedAfterInventory, holdsOthersFiles, aloneDefinesWhatIsRead];

function* orphansIn(estate: Estate, shared: SharedFolder): Generator<Orphan> {
  const { folder, users } = shared;
  const isGroups = folder.kind === 'group_vars';
  const known = users.map(({ groups, hosts }): ReadonlyMap<string, unknown> => (isGroups ? groups : hosts));
  const owners = folder.owners();
  const orphans = [...owners].filter((owner) => !known.some((names) => names.has(owner)));
  const unserved = lazy(() => {
    const names = [...new Set(known.flatMap((each) => [...each.keys()]))].filter((name) => !owners.has(name));
    return names.length * orphans.length > MOST_COMPARISONS ? [] : names;
  });
  for (const owner of orphans)
    if (
      !(isGroups
        ? estate.playbooks.mayMakeGroup(owner)
        : owner === 'localhost' || owner === '127.0.0.1' || estate.playbooks.mayAddHost(owner))
    )
      yield { ...shared, estate, owner, unserved };
}

export default defineRule({
  id: 'ansible/unmatched-vars-file',
  on: estates,
  severity: 'warning',
  summary: 'A file in group_vars or host_vars is named after the group or host that it is meant for.',
  example: renaming('inventory/group_vars/webs.yml', GROUP_VARS, 'http_port: 8080\n'),
  check(estate, report) {
    for (const shared of variableFolders(estate)) {
      const { folder, users } = shared;
      if (users.some(({ hostsKnown, rejected, hosts }) => !hostsKnown || rejected || hosts.size === 0)) continue;
      const noun = folder.kind === 'group_vars' ? 'group' : 'host';
      for (const orphan of orphansIn(estate, shared)) {
        const found = SIGNS.reduce<ReturnType<Sign>>((sign, next) => sign ?? next(orphan), undefined);
        const names = ['', ...(users[0]?.ingredients.settings.yamlExtensions ?? [])].map(
          (ending) => orphan.owner + ending,
        );
        const name = found && names.find((each) => estate.db.kind(childOf(folder.path, each)));
        const at = name === undefined ? undefined : placeOfUnread(estate, childOf(folder.path, name));
        if (!found || !at) continue;
        report({
          at,
          message: `${folder.kind}/${name ?? ''} is never loaded, because there is no ${noun} ${quote(orphan.owner)}: ${found.reason}`,
          help: `Ansible picks these files by the exact name of a ${noun}, and silently ignores the rest; their variables stay undefined or keep their defaults. Rename or move it, or add the ${noun}.`,
          related: found.related,
          identity: `${folder.kind}/${orphan.owner}`,
        });
      }
    }
  },
});
