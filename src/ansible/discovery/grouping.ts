import { detailsOf } from '../index.js';
import { groupBy, memoize } from '../../core/collections.js';
import { folderOf, nameOf } from '../../core/paths.js';
import type { InstallerGroups } from '../installer-groups.js';
import { inventoryFolderOf } from './layout.js';
import type { Candidate } from './recognition.js';

// Which files make one inventory, where neither ansible.cfg nor the configuration says.

export interface Grouping {
  readonly members: readonly Candidate[];
  /** Set where the members are evidently read as this folder, in order of name. */
  readonly folder?: string;
  /** It needs groups from a source that cannot be seen or told. */
  readonly incomplete?: boolean;
}

const HOST_LIKE = /\.|\d$/;

/** The groups that a file puts hosts in. */
const filledBy = memoize(({ alone }: Candidate): readonly string[] =>
  [...alone.groups.values()]
    .filter(({ name, hosts }) => hosts.size > 0 && name !== 'all' && name !== 'ungrouped')
    .map(({ name }) => name),
);

/** The groups that a file needs from another. YAML needs no declarations, so there only a file with no hosts is in need. */
const neededBy = memoize(({ alone }: Candidate): readonly string[] => {
  const { undeclared, sources } = detailsOf(alone).ingredients;
  if (alone.hosts.size > 0 || sources[0]?.format === 'ini') return undeclared;
  return [...alone.groups.values()]
    .filter(({ name, children }) => children.size === 0 && name !== 'ungrouped')
    .map(({ name }) => name);
});

function provides(candidate: Candidate, group: string): boolean {
  return candidate.alone.groups.has(group) && !neededBy(candidate).includes(group);
}

/** Two files that fill the same group describe different environments, or one environment twice. */
function hasRivals(candidates: readonly Candidate[]): boolean {
  const filled = candidates.flatMap(filledBy);
  return new Set(filled).size < filled.length;
}

function isNumbered(files: readonly Candidate[]): boolean {
  return files.length > 1 && files.every(({ path }) => /^\d{1,3}[-_.]/.test(nameOf(path)));
}

/** Whether files that can each be read alone are still parts of a whole: roles of one cluster, or addresses and groups. */
function areParts(files: readonly Candidate[], { read, controlPlane }: InstallerGroups): boolean {
  const filling = (isWanted: (group: string) => boolean): number =>
    files.filter((file) => filledBy(file).some(isWanted)).length;
  if (filling(read) > 1) return filling(controlPlane) === 1;
  const [addresses, ...others] = files.filter(({ alone }) =>
    [...detailsOf(alone).hosts.values()].some(({ inline }) => inline.length > 0),
  );
  if (!addresses || others.length > 0 || filledBy(addresses).length > 0) return false;
  return files.every(({ alone }) => [...alone.hosts.keys()].some((name) => addresses.alone.hosts.has(name)));
}

/** `file` after the files that it needs, directly or not. */
function withProviders(file: Candidate, neighbours: readonly Candidate[], visited = new Set([file])): Candidate[] {
  const providers = neighbours.flatMap((other) => {
    if (visited.has(other) || hasRivals([file, other]) || !neededBy(file).some((group) => provides(other, group)))
      return [];
    visited.add(other);
    return withProviders(other, neighbours, visited);
  });
  return [...providers, file];
}

/** Whether the groups that `file` still lacks are meant to come from a further `-i`, and are not mistakes. */
function isOverlay(file: Candidate, members: readonly Candidate[], all: readonly Candidate[]): boolean {
  const missing = neededBy(file).filter((group) => !members.some((member) => provides(member, group)));
  if (missing.length === 0) return false;
  // Groups with no machine at all are of use only over hosts that are generated, unless they are hosts in the wrong section.
  if (file.alone.rejected && members.every(({ alone }) => alone.hosts.size === 0))
    return !missing.every((name) => HOST_LIKE.test(name));
  const isProvided = (group: string): boolean =>
    all.some((other) => provides(other, group) && members.every((member) => !hasRivals([member, other])));
  return file.alone.hosts.size === 0 ? missing.some(isProvided) : missing.every(isProvided);
}

function completed(
  file: Candidate,
  siblings: readonly Candidate[],
  all: readonly Candidate[],
  unseenIn: ReadonlySet<string>,
): Grouping[] {
  const hasHosts = file.alone.hosts.size > 0;
  const tree = inventoryFolderOf(file.path);
  const cousins = hasHosts || tree === undefined ? [] : all.filter(({ path }) => inventoryFolderOf(path) === tree);
  const nearby = withProviders(file, siblings);
  const members = nearby.length > 1 ? nearby : withProviders(file, cousins);
  const providers = members.slice(0, -1);
  const covers = (others: readonly Candidate[]): boolean =>
    neededBy(file).every((group) => others.some((other) => provides(other, group)));
  // Groups that several environments share are read with each in turn.
  if (hasRivals(providers) && providers.every((provider) => covers([provider])))
    return providers.map((provider) => ({ members: [provider, file] }));
  return [{ members, incomplete: unseenIn.has(folderOf(file.path)) || isOverlay(file, members, all) }];
}

/** Each file alone, unless it needs its neighbours. `unseenIn` has the folders that also hold a script or a plugin. */
export function groupCandidates(
  all: readonly Candidate[],
  unseenIn: ReadonlySet<string>,
  installers: InstallerGroups,
): Grouping[] {
  const groupings = [...groupBy(all, ({ path }) => folderOf(path))].flatMap(([folder, files]): Grouping[] => {
    const inNeed = files.filter((file) => neededBy(file).length > 0);
    const mayBeOne = files.length > 1 && !hasRivals(files);
    if (isNumbered(files) && (mayBeOne || inNeed.length > 0)) return [{ members: files, folder }];
    const each = files.flatMap((file) =>
      inNeed.includes(file) ? completed(file, files, all, unseenIn) : { members: [file] },
    );
    const needs = each.filter(({ members }) => members.length > 1).flatMap(({ members }) => members);
    if (!mayBeOne || !(areParts(files, installers) || needs.length > 0) || needs.some((file) => !files.includes(file)))
      return each;
    const members = [...new Set([...files.filter((file) => !inNeed.includes(file)), ...needs, ...inNeed])];
    return [{ members, incomplete: each.some(({ incomplete }) => incomplete) }];
  });
  const providers = new Set(groupings.flatMap(({ members }) => members.slice(0, -1)));
  return groupings.filter(({ members }) => members.length > 1 || !members.some((file) => providers.has(file)));
}
