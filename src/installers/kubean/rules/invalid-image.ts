import { isUnfilled } from '../../../core/classify.js';
import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { operations } from '../linking.js';

const OPERATOR_CHECK = /^[\p{L}\p{N}](?:[^ ]*[\p{L}\p{N}])?$/u;
/** A registry, a path in lower case, a tag and a digest. */
const REFERENCE =
  /^(?:(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?\/)?[a-z\d][a-z\d._/-]*(?::\w[\w.-]{0,127})?(?:@\w+:[\da-fA-F]{32,})?$/;

export default defineRule({
  id: 'kubean/invalid-image',
  on: operations,
  severity: 'error',
  summary: "An operation's image is a valid image reference.",
  example: {
    given: soundCluster(),
    wrong: operationWith(playbook('cluster.yml'), { image: 'ghcr.io/kubean-io/Spray-Job:v0.29.1' }),
    right: operationWith(playbook('cluster.yml')),
  },
  check({ resource }, report) {
    const image = stringAt(resource.root, 'spec', 'image');
    if (!image || resource.isPatched || (OPERATOR_CHECK.test(image.value) && REFERENCE.test(image.value))) return;
    if (isUnfilled(image.value, 'name')) return;
    const symptom = OPERATOR_CHECK.test(image.value)
      ? "The job's pod stays in InvalidImageName"
      : 'The operation fails with "wrong image format"';
    report({
      at: image,
      message: `${quote(image.value)} is not a valid image`,
      help: `${symptom}. Write the registry, the path and a kubean release, as in ghcr.io/kubean-io/spray-job:v0.29.1.`,
    });
  },
});
