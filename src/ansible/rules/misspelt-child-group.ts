import { lazy } from '../../core/collections.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import { changing, YAML } from './example.js';

const GROUPS = 'webservers:\n  hosts:\n    web1:\nproduction:\n  children:\n';
const MOST_COMPARED = 200;

export default defineRule({
  id: 'ansible/misspelt-child-group',
  on: estates,
  severity: 'warning',
  summary: 'A group named under "children" is the one that holds the hosts, not an empty one with a similar name.',
  supersedes: ['ansible/invalid-group-name'],
  example: changing(YAML, `${GROUPS}    webserver:\n`, `${GROUPS}    webservers:\n`),
  check(estate, report) {
    for (const inventory of estate.inventories.filter(({ hostsKnown }) => hostsKnown)) {
      const groups = [...inventory.groups.values()];
      const filled = lazy(() =>
        groups.filter(({ hosts, children }) => hosts.size + children.size > 0).map(({ name }) => name),
      );
      const empty = groups.filter(({ hosts, children, inline }) => hosts.size + children.size + inline.size === 0);
      for (const group of empty.slice(0, MOST_COMPARED))
        for (const parent of group.parents) {
          // A group that is declared somewhere else, as in INI it must be, is empty on purpose.
          if (parent.name === 'all' || parent.children.get(group) !== group.at) continue;
          const meant = didYouMean(group.name, filled(), 'host-or-group');
          if (meant === undefined || meant === parent.name || estate.playbooks.mayMakeGroup(group.name)) continue;
          const members = new Set(inventory.hostsOf(parent.name));
          const isFilledElsewhere = estate.views.some((view) => view.hostsOf(group.name).length > 0);
          if (isFilledElsewhere || inventory.hostsOf(meant).every((host) => members.has(host))) continue;
          report({
            at: group,
            message: `The child group ${quote(group.name)} of ${quote(parent.name)} is empty and defined nowhere; did you mean ${quote(meant)}?`,
            help: `Ansible makes a new, empty group of any name under "children", without a warning. The hosts of ${quote(meant)} stay out of ${quote(parent.name)} and miss its plays and variables.`,
            fix: replaceWithin(group, group.name, meant, 'unsafe'),
          });
        }
    }
  },
});
