import { playbookIndex } from '../../../../ansible/playbooks/index.js';
import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { HOSTS, inventoryOf } from '../example.js';

const VARS = '  vars:\n    kube_network_plugin: flannel\n';
const IMPORT = '- import_playbook: kubernetes_sigs.kubespray.cluster\n';
/** These may run code that the repository lacks. */
const INCLUDES = /^(?:include|import)/;

export default defineRule({
  id: 'kubespray/stranded-play-variable',
  on: kubesprayClusters,
  severity: 'warning',
  summary:
    "Kubespray's settings are not set in a separate play next to the import of Kubespray, where they have no effect.",
  example: {
    given: { [HOSTS]: inventoryOf() },
    wrong: { 'site.yml': `- hosts: all\n  tasks: []\n${VARS}${IMPORT}` },
    right: { 'site.yml': IMPORT + VARS },
  },
  check({ first, release, surroundings: { db, wrappers } }, report) {
    if (wrappers.length === 0) return;
    const index = db.get(playbookIndex);
    for (const play of index.plays) {
      const runs = wrappers.filter(({ path }) => path === play.file.path);
      if (
        runs.length === 0 ||
        play.node.entries.has('roles') ||
        play.run.tasks.some(({ module }) => INCLUDES.test(module))
      )
        continue;
      const [lost, ...others] = play.vars
        .flatMap(({ entries }) => [...entries])
        .filter(
          ([name]) => name.includes('_') && !name.startsWith('ansible_') && release.tables.rows('defaults').has(name),
        )
        .filter(([name]) => !first.definition(name) && index.readsOf(name).length === 0)
        .filter(([name]) => !runs.some(({ vars }) => vars.some(({ entries }) => entries.has(name))));
      // A file of variables may be passed with -e as well.
      if (lost?.[1].key.file.path !== play.file.path) continue;
      report({
        at: lost[1].key,
        message: `${lost[0]} is set for one play, so the imported Kubespray does not get it`,
        help: "A play's variables apply only to that play, so Kubespray uses its default. Put them under vars of the import_playbook, or in group_vars.",
        related: others.map(([name, { key }]) => ({ at: key, message: `nor ${name}` })),
      });
    }
  },
});
