import { groupBy } from '../../core/collections.js';
import type { Diagnostic, FixProposal } from '../../core/diagnostic.js';
import { replace } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import type { Span } from '../../core/source-file.js';
import { listOf, quote } from '../../core/wording.js';
import { inventories } from '../discovery/registry.js';
import type { Definition } from '../inventory.js';
import type { GroupNode, HostNode } from '../reading/graph.js';
import { detailsOf, type ResolvedInventory } from '../resolved.js';
import { changing, INI, WEB } from './example.js';

interface Listing {
  readonly parent: GroupNode;
  readonly host: HostNode;
  readonly at: Span;
}

const FURTHEST_LINES = 200;

/** Whether a definition is written on the line that lists a host, or indented beneath it. */
function isWrittenFor({ at }: Listing, { at: name }: Definition): boolean {
  const { file } = at;
  if (name.file !== file || name.start < at.start) return false;
  const [{ line: first, column }, last] = [file.position(at.start), file.position(name.start).line];
  if (last - first > FURTHEST_LINES) return false;
  for (let line = first + 1; line <= last; line++) {
    const indent = file.lineText(line).search(/\S/);
    if (indent >= 0 && indent < column && file.lineText(line)[indent] !== '#') return false;
  }
  return true;
}

/** Turns the `[name]` header or the `hosts:` key above a listing into its counterpart for groups. */
function asChildren({ at: { file, start }, parent }: Listing): FixProposal | undefined {
  const { line: first } = file.position(start);
  for (let line = first - 1; line > 0 && first - line < FURTHEST_LINES; line--) {
    const [header, key] = [/^\s*\[[^\]:]+(?=\])/, /^\s*(?=hosts:)/].map(
      (pattern) => pattern.exec(file.lineText(line))?.[0],
    );
    const offset = file.lineSpan(line).start + (header ?? key ?? '').length;
    if (header !== undefined) return replace(file.span(offset, offset), ':children', 'unsafe');
    if (key !== undefined)
      return parent.children.size > 0
        ? undefined
        : replace(file.span(offset, offset + 'hosts'.length), 'children', 'unsafe');
  }
  return undefined;
}

function groupsAsHosts(listings: readonly [Listing, ...Listing[]], inventory: ResolvedInventory): Diagnostic {
  const [first] = listings;
  const isIni = inventory.ingredients.sources.some(({ file, format }) => file === first.at.file && format === 'ini');
  const names = listOf(listings.map(({ host }) => quote(host.name)));
  const place = isIni ? `[${first.parent.name}:children]` : `"children"`;
  return {
    at: first.at,
    message: `${names} ${listings.length > 1 ? 'are groups, but are listed as hosts' : 'is a group, but is listed as a host'} of ${quote(first.parent.name)}; groups go under ${place}`,
    help: `Ansible only warns "Found both group and host with same name". It tries to connect to a machine of that name, and the group's real hosts neither join ${quote(first.parent.name)} nor get its variables.`,
    fix: listings.length === first.parent.hosts.size ? asChildren(first) : undefined,
    identity: first.parent.name,
    instances: listings.map(({ host }) => host.name),
  };
}

function leak({ host }: Listing, leaked: Definition): Diagnostic {
  return {
    at: leaked,
    message: `${leaked.name} is set for every member of the group ${quote(host.name)}, because this host has the same name as the group`,
    help: 'Ansible looks a name up among the groups first, and only warns "Found both group and host with same name". Rename the host or the group.',
  };
}

export default defineRule({
  id: 'ansible/host-named-like-group',
  on: inventories,
  severity: 'warning',
  summary: "No group is listed as a host, and no host's variables leak to a group of the same name.",
  example: changing(INI, `${WEB}\n[frankfurt]\nweb\n`, `${WEB}\n[frankfurt:children]\nweb\n`),
  check(inventory, report) {
    const details = detailsOf(inventory);
    const namesakes = new Set([...details.groups.keys()].flatMap((name) => details.hosts.get(name) ?? []));
    if (namesakes.size === 0) return;
    const listings = [...details.groups.values()].flatMap((parent) =>
      [...parent.hosts].flatMap(([host, at]): Listing[] => (namesakes.has(host) ? [{ parent, host, at }] : [])),
    );
    const phantoms: Listing[] = [];
    for (const [host, own] of groupBy(listings, (listing) => listing.host)) {
      const members = details.hostsOf(host.name);
      // A group that holds just the host of its name, such as [bastion], is common and harmless.
      if (members.every((member) => member === host)) continue;
      const definitions = [...(details.groups.get(host.name)?.inline.values() ?? [])].flat();
      const leaked = definitions.find((definition) => own.some((listing) => isWrittenFor(listing, definition)));
      const isReal = (members.includes(host) && host.name !== 'all') || details.ownDefinitions(host).length > 0;
      if (leaked) report(leak(own[0], leaked));
      else if (!isReal) phantoms.push(...own);
    }
    for (const same of groupBy(phantoms, ({ parent }) => parent).values()) report(groupsAsHosts(same, details));
  },
});
