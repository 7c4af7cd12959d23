import { groupBy } from '../../core/collections.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { inventories } from '../discovery/registry.js';
import type { Definition } from '../inventory.js';
import { detailsOf } from '../resolved.js';
import { changing, INI, WEB } from './example.js';
import { sameValue } from './same-value.js';

/** Below this many definitions, comparing each pair is quicker than a map. */
const FEW = 8;

function mayRepeat(definitions: readonly Definition[]): boolean {
  return (
    definitions.length > FEW ||
    definitions.some(({ name }, index) => definitions.findIndex((other) => other.name === name) < index)
  );
}

export default defineRule({
  id: 'ansible/conflicting-host-values',
  on: inventories,
  severity: 'warning',
  summary: 'A host is not given two different values for one variable.',
  example: changing(INI, `${WEB}\n[db]\nweb1 ansible_host=10.0.0.21\n`, `${WEB}\n[db]\ndb1 ansible_host=10.0.0.21\n`),
  check(inventory, report) {
    const details = detailsOf(inventory);
    /** A range or an anchor sets a default for many hosts, which one of them may then override. */
    let shared: Set<unknown> | undefined;
    const isShared = ({ value }: Definition): boolean => {
      if (!shared) {
        const seen = new Set<unknown>();
        shared = new Set();
        for (const host of details.hosts.values())
          for (const each of host.inline) (seen.has(each.value) ? shared : seen).add(each.value);
      }
      return shared.has(value);
    };

    for (const host of details.hosts.values()) {
      const own = details.ownDefinitions(host);
      if (!mayRepeat(own)) continue;
      for (const [name, definitions] of groupBy(own, (definition) => definition.name)) {
        const [winner, loser] = definitions.toReversed();
        if (!winner || !loser || sameValue(winner.value, loser.value) || isShared(loser)) continue;
        if (winner.value.kind === 'map' && details.ingredients.settings.mergesMappings) continue;
        const isOneFile = winner.at.file === loser.at.file;
        report({
          at: isOneFile ? winner : loser,
          message: `${quote(host.name)} is given different values for ${name} in two places, and only ${isOneFile ? 'this last one' : 'the other one'} counts`,
          help:
            winner.layer !== loser.layer
              ? "A host's file in host_vars overrides its variables in the inventory file. Set the variable in one place."
              : 'A host has one set of variables, whichever group it is listed under and whichever group a play names. Set the variable once; if these are two machines or two services, give them two names.',
          related: [
            isOneFile ? { at: loser, message: 'this value is lost' } : { at: winner, message: 'this value wins' },
          ],
          // A second file is often a deliberate override.
          severity: isOneFile || winner.layer !== loser.layer ? undefined : 'notice',
        });
      }
    }
  },
});
