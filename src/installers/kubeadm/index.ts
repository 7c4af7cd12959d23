import { attach } from '../../cluster/attachment.js';
import { fragments, type Fragment } from '../../cluster/fragment.js';
import { upgraders } from '../../cluster/upgrade.js';
import { folderOf } from '../../core/paths.js';
import { components } from '../../kubernetes/components/index.js';
import { usesSuperAdmin } from '../../kubernetes/later-edits.js';
import { likeApiGroup, likeKind } from '../../kubernetes/lookalikes.js';
import { settingsGroups } from '../../kubernetes/object-sets.js';
import { lookalikes } from '../../repo/lookalikes.js';
import type { System } from '../../repo/system.js';
import { supply, type Db } from '../../workspace/query.js';
import { kubeadmConfigs } from './files.js';
import { clusterFragment, nodeFragment, nodesOf } from './fragment.js';
import { founderFinder, foundings } from './pairing.js';
import { KUBEADM } from './release.js';
import { rules } from './rules/index.js';
import { componentsOf } from './static-pods.js';
import { upgrader } from './upgrade.js';

function fragmentsOf(db: Db): Fragment[] {
  const configs = db.get(kubeadmConfigs);
  const founderOf = founderFinder(configs);
  const joinerFolders = configs.filter(({ join, init }) => join && !init).map(({ file }) => folderOf(file.path));
  const described = new Set<string>();
  return configs
    .toSorted((left, right) => Number(!left.cluster) - Number(!right.cluster))
    .flatMap((config) => {
      const founder = founderOf(config);
      const joinKey = founder && `kubeadm:${founder.file.path}:${founder.file.derivation?.name ?? ''}`;
      // A machine may have a file for each command, and is still one node.
      const nodes = nodesOf(config, founder).filter(({ name, address }) => {
        const identity = [joinKey ?? config.file.path, name, address.known ? address.value : ''].join('\n');
        return !described.has(identity) && described.add(identity);
      });
      if (config.cluster) {
        const { attachments = [], ...fragment } = clusterFragment(config, config.cluster, db);
        const founding = attach(foundings, {
          founder: config,
          joinerFolders,
          usesSuperAdmin: () => usesSuperAdmin(db),
        });
        return { ...fragment, attachments: [...attachments, founding], nodes, joinKey };
      }
      return nodes.length > 0 ? { ...nodeFragment(config, nodes, !founder), joinKey } : [];
    });
}

export const kubeadm: System = {
  name: 'kubeadm',
  installers: ['kubeadm'],
  isNumberedAsKubernetes: true,
  coverage: { kubeadm: KUBEADM },
  rules,
  supplies: [
    supply(upgraders, () => [upgrader]),
    supply(lookalikes, () => [
      { name: /^kubeadm(-config)?(\.(ya?ml|ini|json|toml))?$/ },
      likeApiGroup('kubeadm.k8s.io'),
      likeKind('(?:Cluster|Init|Join)Configuration'),
    ]),
    supply(settingsGroups, () => ['kubeadm.k8s.io']),
    supply(fragments, fragmentsOf),
    supply(components, (db) => db.get(kubeadmConfigs).flatMap(componentsOf)),
  ],
};
