import { lazy } from '../../core/collections.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import { patternTerms } from '../playbooks/index.js';
import { changing, play } from './example.js';
import { variableFolders } from './variable-folders.js';

const IMPLICIT = ['localhost', '127.0.0.1'];

export default defineRule({
  id: 'ansible/misspelt-play-hosts',
  on: estates,
  severity: 'warning',
  summary: "A play's hosts name a group that exists, with no typo.",
  example: changing('site.yml', play('Web', 'ping:'), play('web', 'ping:')),
  check(estate, report) {
    const { views, playbooks } = estate;
    // An inventory that cannot be seen may hold any name.
    if (views.length === 0 || views.some(({ hostsKnown, rejected }) => !hostsKnown || rejected)) return;
    const filled = lazy(() =>
      [...estate.groupNames()].filter((name) => views.some((view) => view.hostsOf(name).length > 0)),
    );
    for (const { hosts, file } of playbooks.plays) {
      const terms = (estate.isOwn(file.path) ? patternTerms(hosts) : undefined) ?? [];
      for (const { name, kind, operator, at } of terms) {
        if (kind !== 'name' || estate.groupNames().has(name) || estate.hasHost(name) || IMPLICIT.includes(name))
          continue;
        const meant = didYouMean(name, [...filled(), 'localhost'], 'host-or-group');
        if (meant === undefined || terms.some((term) => term.name === meant)) continue;
        // Variables for the name show that it is a group of an inventory that is kept elsewhere.
        const hasVariables = variableFolders(estate).some(({ folder }) => folder.owners().has(name));
        if (hasVariables || playbooks.mayMakeGroup(name) || playbooks.mayAddHost(name)) continue;
        const group = views.map(({ groups }) => groups.get(meant)).find(Boolean);
        report({
          at,
          message: `No inventory has a group or host ${quote(name)}; did you mean ${quote(meant)}?`,
          help: `Ansible only warns "Could not match supplied host pattern", ${operator === '!' ? 'and runs the play on the hosts that it was meant to leave out' : 'skips those hosts and reports success'}.`,
          related: group && [{ at: group.at, message: 'the nearest name' }],
          fix: replaceWithin(at, name, meant, 'unsafe'),
        });
      }
    }
  },
});
