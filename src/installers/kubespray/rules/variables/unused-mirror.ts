import { defineRule } from '../../../../core/rule.js';
import { isEmpty } from '../../../../core/value.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { definitionsByName, isUsedByOwner } from '../../own-use.js';
import { withVariables } from '../example.js';

/** Names from the manual for offline installs, each with the variables that are meant to refer to it. */
const MIRRORS = {
  files_repo: { users: /_url$/, hint: 'the *_download_url variables or, from 2.25, github_url and dl_k8s_io_url' },
  registry_host: { users: /_image_repo$/, hint: 'kube_image_repo, docker_image_repo, quay_image_repo and the like' },
};
const FILES = 'files_repo: https://mirror.example.com';

export default defineRule({
  id: 'kubespray/unused-mirror',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'files_repo and registry_host are used by another variable, since Kubespray itself reads neither.',
  example: withVariables(FILES, `${FILES}\ngithub_url: "{{ files_repo }}/github.com"`),
  check(cluster, report) {
    const defined = definitionsByName(cluster);
    if (cluster.inventory.hasHiddenVariables(cluster.first.host)) return;
    for (const [name, { users, hint }] of Object.entries(MIRRORS)) {
      const [definition] = defined.get(name) ?? [];
      if (!definition || isEmpty(definition.value) || isUsedByOwner(cluster, name)) continue;
      const { value } = definition;
      // The mirror's address may be written out in place of a reference.
      const isSpeltOut = [...cluster.definitions.keys()].some(
        (other) =>
          users.test(other.name) &&
          other.value.kind === 'string' &&
          value.kind === 'string' &&
          other.value.value.includes(value.value),
      );
      if (isSpeltOut) continue;
      report({
        at: definition,
        message: `${name} has no effect, because nothing refers to it`,
        help: `Kubespray never reads it, and still downloads from the public addresses. Use it in ${hint}.`,
      });
    }
  },
});
