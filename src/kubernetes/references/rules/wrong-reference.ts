import { replaceWithin } from '../../../core/fix.js';
import { folderOf } from '../../../core/paths.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { isLeftOver } from '../../left-over.js';
import { APPLIED, deployment, objectText } from '../../object-examples.js';
import { doubtfulSeverityIn } from '../../object-sets.js';
import { titleOf } from '../../objects.js';
import { idOf, type Reference } from '../names.js';
import { nearMissOf, type NearMiss } from '../near-misses.js';
import { renameOf } from '../renames.js';
import { scopes } from '../scopes.js';

function wordsFor(reference: Reference, { differs, meant }: NearMiss): { fault: string; remedy: string } {
  if (differs === 'name') return { fault: 'is not defined', remedy: `Did you mean ${quote(meant.name)}?` };
  if (differs === 'kind')
    return { fault: `is not defined, though ${titleOf(meant)} is`, remedy: `Refer to it as a ${meant.kind}.` };
  return {
    fault: `is defined in namespace ${quote(meant.namespace ?? '')}, not in ${quote(reference.namespace ?? '')}`,
    remedy: 'Correct the namespace of one of them.',
  };
}

const account = (namespace: string): ExampleFiles => ({
  'web/account.yaml': objectText('v1', 'ServiceAccount', 'web', '', namespace),
});

export default defineRule({
  id: 'kubernetes/wrong-reference',
  on: scopes,
  severity: 'warning',
  summary: 'A name does not just miss an object, by its namespace, its kind or its spelling.',
  example: {
    given: { ...APPLIED, ...deployment([], ['serviceAccountName: web']) },
    wrong: account('default'),
    right: account('shop'),
  },
  check(scope, report) {
    for (const reference of scope.references) {
      const miss = nearMissOf(reference, scope) ?? renameOf(reference, scope);
      if (!miss) continue;
      const { fault, remedy } = wordsFor(reference, miss);
      const { at, name } = reference;
      const namespace =
        miss.differs === 'namespace' ? stringAt(miss.meant.object.root, 'metadata', 'namespace') : undefined;
      report({
        at,
        severity:
          !scope.isApplied && isLeftOver(scope.repository.db, folderOf(at.file.path))
            ? 'notice'
            : doubtfulSeverityIn(scope),
        message: `${titleOf(reference)} ${fault}`,
        help: `Unless something outside the repository makes it, this fails with "not found". ${remedy}`,
        related: [
          { at: miss.meant, message: `${titleOf(miss.meant)} is defined here` },
          ...(namespace ? [{ at: namespace, message: 'Its namespace is set here' }] : []),
        ],
        fix: miss.differs === 'name' ? replaceWithin(at, name, miss.meant.name, 'unsafe') : undefined,
        identity: idOf(reference),
      });
    }
  },
});
