import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { defineComparison } from '../../../workspace/query.js';
import { estates } from '../../discovery/estate.js';
import { patternTerms } from '../../playbooks/host-patterns.js';
import { ownPlays } from '../../playbooks/run-files.js';
import { INI, play, WEB } from '../example.js';
import { inventoriesFor } from './inventory-reads.js';
import { groupLosses, hostLosses } from './lost-names.js';

const lostTerms = defineComparison('names in host patterns that the change removed', ({ after: db }) =>
  db.get(estates).flatMap((estate) =>
    db.get(ownPlays).flatMap(({ hosts, file }) => {
      const terms = patternTerms(hosts) ?? [];
      return terms.flatMap((term) => {
        const { name } = term;
        const ofGroup = db.get(groupLosses, name);
        const isKept = estate.groupNames().has(name) || estate.hasHost(name);
        // An environment may drop a service that others keep, and a retired host needs no excluding.
        const loss = [...ofGroup, ...db.get(hostLosses, name)]
          .filter(({ inventory }) => inventoriesFor(db, file.path).includes(inventory) && !inventory.groups.has(name))
          .find(({ renamedTo }) =>
            renamedTo === undefined ? !isKept && terms.length === 1 : terms.every((each) => each.name !== renamedTo),
          );
        const isMade = (): boolean => estate.playbooks.mayMakeGroup(name) || estate.playbooks.mayAddHost(name);
        return loss && name !== 'localhost' && !isMade()
          ? [{ term, ...loss, noun: ofGroup.length > 0 ? 'group' : 'host' }]
          : [];
      });
    }),
  ),
);

const RENAMED = WEB.replace('[web]', '[frontend]');

export default defineRule({
  id: 'ansible/play-loses-hosts',
  on: lostTerms,
  severity: 'warning',
  summary: 'A change that renames or removes a group leaves no play that still names it.',
  supersedes: ['ansible/misspelt-play-hosts'],
  example: {
    given: { 'ansible.cfg': `[defaults]\ninventory = ${INI}\n` },
    before: { [INI]: WEB, 'site.yml': play('web', 'ping:') },
    wrong: { [INI]: RENAMED, 'site.yml': play('web', 'ping:') },
    right: { [INI]: RENAMED, 'site.yml': play('frontend', 'ping:') },
  },
  check({ term: { name, at, operator }, inventory, renamedTo, noun }, report) {
    const heir =
      renamedTo === undefined ? undefined : (inventory.groups.get(renamedTo) ?? inventory.hosts.get(renamedTo));
    const deed = heir
      ? `renames the ${noun} ${quote(name)} to ${quote(heir.name)} in`
      : `removes the ${noun} ${quote(name)} from`;
    report({
      at,
      message: `This change ${deed} ${quote(inventory.name)}, but this play still names it`,
      help: `Ansible only warns "Could not match supplied host pattern", ${operator === '!' ? 'and runs the play on the hosts that it was meant to leave out' : 'skips those hosts and reports success'}.`,
      related: heir && [{ at: heir.at, message: 'its new name' }],
      fix: heir && replaceWithin(at, name, heir.name, 'unsafe'),
      identity: name,
    });
  },
});
