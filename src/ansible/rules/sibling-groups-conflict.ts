import { groupBy, lazy } from '../../core/collections.js';
import type { Located } from '../../core/diagnostic.js';
import { defineRule, type Reporter } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import type { Definition } from '../inventory.js';
import { patternTerms, type Play } from '../playbooks/index.js';
import type { ResolvedInventory } from '../resolved.js';
import type { Estate } from './estate.js';
import { changing, INI, play } from './example.js';
import { sameValue } from './same-value.js';

type PlaysByGroup = ReadonlyMap<string, readonly { readonly play: Play }[]>;

const READ_BY_EVERY_PLAY = /^ansible_(?:(?:ssh_)?(?:user|port)|connection|become_user)$/;

function isOfGroup({ layer }: Definition): boolean {
  return layer === 'inline-group' || layer === 'group-vars';
}

function playsByGroup(estate: Estate): PlaysByGroup {
  const aimed = estate.playbooks.plays.flatMap((each) => {
    const [term, another] = patternTerms(each.hosts)?.filter(({ operator }) => operator === '') ?? [];
    return term && !another && estate.isOwn(each.file.path) ? [{ group: term.name, play: each }] : [];
  });
  return groupBy(aimed, ({ group }) => group);
}

/** Where a play aimed at the definition's own group reads it from the inventory. */
function readInOwnPlay({ name, owner = '' }: Definition, plays: PlaysByGroup): Located | undefined {
  const own = (plays.get(owner) ?? []).filter(
    ({ play: { vars, run } }) =>
      ![...vars, ...run.roleUses.flatMap(({ role }) => role?.vars ?? [])].some(({ entries }) => entries.has(name)),
  );
  return READ_BY_EVERY_PLAY.test(name)
    ? own[0]?.play.hosts
    : own.flatMap(({ play: { reads } }) => reads.get(name) ?? []).find(({ throughHostvars }) => !throughHostvars);
}

function checkInventory(
  inventory: ResolvedInventory,
  contested: ReadonlySet<string>,
  plays: PlaysByGroup,
  report: Reporter,
): void {
  const rank = ({ owner = '' }: Definition): string => {
    const group = inventory.groups.get(owner);
    return `${group?.depth ?? 0} ${group?.priority ?? 0}`;
  };
  for (const [groups, hosts] of groupBy(inventory.hosts.values(), (host) => inventory.groupsOf(host))) {
    if (groups.filter(({ name }) => plays.has(name)).length < 2) continue;
    for (const name of contested) {
      const byOwner = groupBy(inventory.definitions(hosts[0], name).filter(isOfGroup), ({ owner }) => owner);
      const [winner, ...others] = [...byOwner.values()].map(([strongest]) => strongest);
      if (!winner || others.length === 0 || !readInOwnPlay(winner, plays)) continue;
      if (winner.value.kind === 'map' && inventory.ingredients.settings.mergesMappings) continue;
      const host = hosts.find(
        (each) => inventory.variable(each, name) === winner && !inventory.hasHiddenVariables(each),
      );
      for (const loser of others) {
        const isSibling =
          loser.layer === winner.layer && rank(loser) === rank(winner) && !sameValue(loser.value, winner.value);
        const read = host && isSibling ? readInOwnPlay(loser, plays) : undefined;
        const [lost, won] = [quote(loser.owner ?? ''), quote(winner.owner ?? '')];
        if (host && read)
          report({
            at: loser,
            message: `The groups ${lost} and ${won} share a host and give ${name} different values, so ${won} wins even in the play for ${lost}`,
            help: 'Variables belong to hosts, not to the group that a play names: of two groups with the same depth and priority, the last in alphabetical order wins everywhere. Give each group a variable of its own, or set the value in the play.',
            related: [
              { at: winner, message: 'this value wins' },
              { at: host, message: `${quote(host.name)} is in both groups` },
              { at: read, message: `the play for ${lost} reads it here` },
            ],
          });
      }
    }
  }
}

export default defineRule({
  id: 'ansible/sibling-groups-conflict',
  on: estates,
  severity: 'warning',
  summary: 'Two groups of the same depth and priority that share a host do not set one variable to different values.',
  example: changing(
    INI,
    '[api]\napp1\n[api:vars]\nlisten=8080\n\n[web]\napp1\n[web:vars]\nlisten=3000\n',
    '[api]\napp1\n[api:vars]\nlisten=8080\n\n[web]\napp2\n[web:vars]\nlisten=3000\n',
    { 'site.yml': ['api', 'web'].map((group) => play(group, 'wait_for: { port: "{{ listen }}" }')).join('') },
  ),
  check(estate, report) {
    const contested = new Set<string>();
    for (const [name, definitions] of estate.definitions())
      if (new Set(definitions.filter(isOfGroup).map(({ owner }) => owner)).size > 1) contested.add(name);
    const plays = lazy(() => playsByGroup(estate));
    if (contested.size > 0 && plays().size > 1)
      for (const inventory of estate.inventories) checkInventory(inventory, contested, plays(), report);
  },
});
