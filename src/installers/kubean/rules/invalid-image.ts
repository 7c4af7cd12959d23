import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { isStandIn } from '../../../kubernetes/index.js';
import { placeholderIn } from '../../../repo/placeholders.js';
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
    wrong: operationWith(playbook('cluster.yml'), { image: 'ghcr.io/kubean-io/spray-job:<TAG>' }),
    right: operationWith(playbook('cluster.yml')),
  },
  check({ resource }, report) {
    const image = stringAt(resource.root, 'spec', 'image');
    if (!image || resource.isPatched || (OPERATOR_CHECK.test(image.value) && REFERENCE.test(image.value))) return;
    const placeholder = placeholderIn(image.value);
    if (placeholder === undefined && isStandIn(image.value)) return;
    const symptom = OPERATOR_CHECK.test(image.value)
      ? "The job's pod stays in InvalidImageName"
      : 'The operation fails with "wrong image format"';
    report({
      at: image,
      message: `${quote(image.value)} is not a valid image${placeholder === undefined ? '' : `: it still holds the placeholder ${placeholder}`}`,
      help: `${symptom}. Write the registry, the path and a kubean release, as in ghcr.io/kubean-io/spray-job:v0.29.1.`,
    });
  },
});
