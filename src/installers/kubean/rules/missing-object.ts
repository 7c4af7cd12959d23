import { placeholderIn } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { folderOf } from '../../../core/paths.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt } from '../../../core/value.js';
import type { Manifest } from '../../../kubernetes/index.js';
import { clusterWith, HOSTS_REFERENCE, reference, soundCluster, VARIABLES_REFERENCE } from '../examples.js';
import { references, type Reference } from '../model.js';

/** An object with a similar name or, beside the reference, the only one that could serve. */
function likelyMeant({ name, key, others }: Reference): Manifest | undefined {
  const similar = didYouMean(
    name.value,
    others.flatMap((other) => other.name ?? []),
    'object',
  );
  const serving = others.filter(({ at, root }) => {
    const isBeside = folderOf(at.file.path) === folderOf(name.file.path);
    return (
      isBeside && (key === undefined || entriesAt(root, 'data').has(key) || entriesAt(root, 'stringData').has(key))
    );
  });
  return others.find((other) => other.name === similar) ?? (serving.length === 1 ? serving[0] : undefined);
}

export default defineRule({
  id: 'kubean/missing-object',
  on: references,
  severity: 'warning',
  summary: 'The Cluster, ConfigMaps and Secret that a kubean resource names exist.',
  example: {
    given: soundCluster(),
    wrong: clusterWith(reference('hostsConfRef', 'edge-host'), VARIABLES_REFERENCE),
    right: clusterWith(HOSTS_REFERENCE, VARIABLES_REFERENCE),
  },
  check(wanted, report) {
    const { kind, name, namespace, isAbsent, others } = wanted;
    if (!isAbsent || placeholderIn(name.value + (namespace?.value ?? '')) !== undefined) return;
    const symptom =
      kind === 'Cluster' ? 'the operator retries forever and starts no job' : 'the operation fails with "not found"';
    const help = `Unless it exists in the cluster that runs kubean, ${symptom}.`;
    const namesake = others.find((other) => other.name === name.value);
    const meant = namesake ?? likelyMeant(wanted);
    const related = meant && [{ at: meant, message: `The ${kind} is here` }];
    if (namespace && namesake?.namespace !== undefined) {
      const message = `${kind} ${quote(name.value)} is in the namespace ${quote(namesake.namespace)}, not ${quote(namespace.value)}`;
      report({
        at: namespace,
        message,
        help,
        related,
        fix: replaceWithin(namespace, namespace.value, namesake.namespace, 'unsafe'),
      });
    } else if (meant?.name !== undefined) {
      const message = `The repository has no ${kind} ${quote(name.value)}; did you mean ${quote(meant.name)}?`;
      report({ at: name, message, help, related, fix: replaceWithin(name, name.value, meant.name, 'unsafe') });
    } else if (kind !== 'Secret') {
      // A Secret belongs outside the repository.
      report({
        at: name,
        severity: 'notice',
        message: `The repository has no ${kind} ${quote(name.value)}, so it is not checked`,
        help,
      });
    }
  },
});
