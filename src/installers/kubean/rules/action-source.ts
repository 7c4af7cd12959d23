import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entryAt, isEmpty, stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { operationWith, playbook, reference, soundCluster } from '../examples.js';
import { operations } from '../linking.js';
import { isBuiltInAction } from '../operations.js';
import { BUILT_IN_PLAYBOOKS } from '../playbooks.js';

const SOURCES = ['builtin', 'configmap'];

export default defineRule({
  id: 'kubean/action-source',
  on: operations,
  severity: 'error',
  summary: 'An action comes from a ConfigMap if, and only if, actionSource says so and actionSourceRef names one.',
  example: {
    given: soundCluster(),
    wrong: operationWith(playbook('tune.yml', 'actionSource: configmap')),
    right: operationWith(playbook('tune.yml', 'actionSource: configmap', reference('actionSourceRef', 'playbooks'))),
  },
  check({ steps, resource }, report) {
    for (const { node, builtIn } of resource.isPatched ? [] : steps) {
      const source = stringAt(node, 'actionSource');
      const named = entryAt(node, 'actionSourceRef');
      const hasReference = !isEmpty(named?.value);
      const meant = source && didYouMean(source.value, SOURCES);
      const fix = source && meant !== undefined ? replaceWithin(source, source.value, meant, 'unsafe') : undefined;
      if (isBuiltInAction(node) && named && hasReference) {
        const fails = builtIn !== undefined && !BUILT_IN_PLAYBOOKS.has(builtIn);
        report({
          at: named.key,
          severity: fails ? 'error' : 'warning',
          message: 'actionSourceRef has no effect, because actionSource is not "configmap"',
          help: `The ConfigMap is not mounted${fails ? ', and the operation fails with "unknown playbook type"' : ''}. Set actionSource: configmap.`,
        });
      } else if (source && source.value !== 'builtin' && !hasReference) {
        // A misspelt field has its own finding.
        if (resource.violations.some(({ suggestion }) => suggestion === 'actionSourceRef')) continue;
        report({
          at: source,
          message: `actionSource is ${quote(source.value)}, but no actionSourceRef names a ConfigMap`,
          help: 'No job is created: the operator retries forever, logging "actionSourceRef must be specified". Add actionSourceRef, or set actionSource: builtin.',
          fix: meant === 'builtin' ? fix : undefined,
        });
      } else if (source && !SOURCES.includes(source.value))
        report({
          at: source,
          severity: 'warning',
          message: `actionSource is ${quote(source.value)}, which is neither "builtin" nor "configmap"`,
          help: 'The operator treats any other value as "configmap". Write the one that you mean.',
          fix,
        });
    }
  },
});
