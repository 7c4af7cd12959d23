import type { Diagnostic, Located } from '../../core/diagnostic.js';
import { defineRule } from '../../core/rule.js';
import { valueAt, walk, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { keyText } from '../../formats/building.js';
import { wholeRevision } from '../../workspace/query.js';
import { estates } from '../discovery/estate.js';
import { actionOf } from '../playbooks/actions.js';
import { deliveredYaml } from '../playbooks/delivered-yaml.js';
import { steps } from './shapes/steps.js';
import { loadedDocuments } from './references/documents.js';
import { changing, YAML } from './example.js';
import { sameValue } from './same-value.js';

/** Whether the later value holds all that the earlier one said. */
function losesNothing(earlier: Value, later: Value): boolean {
  if (earlier.kind === 'null') return true;
  if (earlier.kind !== 'map' || later.kind !== 'map') return sameValue(earlier, later);
  return [...earlier.entries].every(([name, { value }]) => {
    const kept = later.entries.get(name)?.value;
    return kept !== undefined && losesNothing(value, kept);
  });
}

const IN_ANSIBLE = 'Ansible keeps only the last, with at most the warning "Found duplicate mapping key".';
const ON_HOST = 'The program that reads this file on the host keeps only the last, or refuses the file.';

function repeated(name: string, earlier: Located, later: Located, effect = IN_ANSIBLE): Diagnostic {
  return {
    at: later,
    message: `${quote(name)} is written twice, and this one silently replaces all of the first`,
    help: `${effect} Merge the two, or remove the one that is not meant.`,
    related: [{ at: earlier, message: 'this one is lost' }],
  };
}

function restated(name: string, earlier: Located, later: Located): Diagnostic {
  return {
    at: later,
    message: `The argument ${quote(name)} is given twice`,
    help: 'Ansible warns "Found duplicate mapping key" on every run. Remove one, or correct it if another argument was meant.',
    related: [{ at: earlier, message: 'the first one' }],
    identity: name,
  };
}

export default defineRule({
  id: 'ansible/duplicate-key',
  on: wholeRevision,
  severity: 'warning',
  summary: 'No repeated key discards a host, a group, a keyword or a value.',
  example: changing(YAML, 'web:\n  hosts:\n    web1:\n  hosts:\n    web2:\n', 'web:\n  hosts:\n    web1:\n    web2:\n'),
  check(db, report) {
    for (const root of db.get(loadedDocuments))
      walk(root, (map) => {
        if (map.kind !== 'map') return;
        for (const { key, value, anchored } of map.replaced ?? []) {
          const last = map.entries.get(keyText(key));
          if (last && !anchored && !losesNothing(value, last.value))
            report(
              repeated(keyText(key), key, last.key, db.get(deliveredYaml).includes(root.file) ? ON_HOST : IN_ANSIBLE),
            );
        }
      });
    for (const { kind, node } of db.get(steps)) {
      const given = kind === 'task' ? valueAt(node, actionOf(node).fullName) : undefined;
      if (given?.kind !== 'map') continue;
      for (const { key, value, anchored } of given.replaced ?? []) {
        const last = given.entries.get(keyText(key));
        if (last && !anchored && sameValue(value, last.value)) report(restated(keyText(key), key, last.key));
      }
    }
    for (const { groups } of db.get(estates).flatMap(({ inventories }) => inventories))
      for (const { inline } of groups.values())
        for (const [name, definitions] of inline) {
          const [last, earlier] = definitions.toReversed();
          if (last && earlier?.at.file === last.at.file && !sameValue(earlier.value, last.value))
            report(repeated(name, earlier, last));
        }
  },
});
