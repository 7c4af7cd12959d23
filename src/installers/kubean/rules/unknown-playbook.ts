import { judgedBy } from '../../../core/closed-list.js';
import { replaceWithin } from '../../../core/fix.js';
import { nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { isEmpty, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { isOlder } from '../images.js';
import { operations } from '../linking.js';
import { BUILT_IN_PLAYBOOKS } from '../playbooks.js';

const SYMPTOM = 'the operation fails with "unknown playbook type" before any job starts';

function likelyMeant(name: string): { readonly name: string; readonly isSpelling: boolean } | undefined {
  const stem = nameOf(name.trim()).replace(/\.ya?ml$/, '');
  const stems = [...BUILT_IN_PLAYBOOKS.keys()].map((known) => known.replace(/\.yml$/, ''));
  const same = stems.includes(stem) ? stem : didYouMean(stem, stems, 0);
  const longer = stems.filter((known) => known.startsWith(`${stem}-`));
  const meant = same ?? didYouMean(stem, stems) ?? (longer.length === 1 ? longer[0] : undefined);
  return meant === undefined ? undefined : { name: `${meant}.yml`, isSpelling: same !== undefined };
}

export default defineRule({
  id: 'kubean/unknown-playbook',
  on: operations,
  severity: 'error',
  summary: 'A built-in playbook that an operation names is one that kubean has.',
  example: {
    given: soundCluster(),
    wrong: operationWith(playbook('upgrade_cluster.yml')),
    right: operationWith(playbook('upgrade-cluster.yml')),
  },
  check({ steps, tag, resource }, report) {
    for (const { node, action, builtIn } of steps) {
      if (!action || builtIn === undefined || resource.isPatched || !isEmpty(valueAt(node, 'actionSourceRef')))
        continue;
      const since = BUILT_IN_PLAYBOOKS.get(builtIn);
      if (since === undefined) {
        const meant = likelyMeant(builtIn);
        report(
          judgedBy(resource.release, {
            at: action,
            message: `${quote(builtIn)} is not a playbook that is built into kubean${meant ? `; did you mean ${quote(meant.name)}?` : ''}`,
            help: `The resource is accepted, and ${SYMPTOM}. To run another playbook, put it in a ConfigMap and set actionSource: configmap and actionSourceRef.`,
            fix:
              meant && action.style !== 'block'
                ? replaceWithin(action, builtIn, meant.name, meant.isSpelling ? 'safe' : 'unsafe')
                : undefined,
          }),
        );
      } else if (isOlder(tag, since))
        report({
          at: action,
          severity: 'warning',
          message: `${quote(builtIn)} is built in from kubean v${since}, but the image is ${quote(tag ?? '')}`,
          help: `If the operator is as old as the image, ${SYMPTOM}; if not, the image may lack the playbook. Use v${since} or later.`,
        });
    }
  },
});
