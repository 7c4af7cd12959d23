import { fragments, type Fragment } from '../../cluster/fragment.js';
import { upgraders } from '../../cluster/upgrade.js';
import { textAt } from '../../core/settings.js';
import { itemsAt, valueAt } from '../../core/value.js';
import { components, flagsIn, type Component, type ComponentName } from '../../kubernetes/components/index.js';
import { likeApiGroup } from '../../kubernetes/lookalikes.js';
import { lookalikes } from '../../repo/lookalikes.js';
import { statedRelease } from '../../repo/scope.js';
import type { System } from '../../repo/system.js';
import { supply, type Db } from '../../workspace/query.js';
import type { K0sConfig } from './config.js';
import { k0sConfigs, k0sFiles } from './files.js';
import { fragmentOf, versionOf } from './fragment.js';
import { K0S } from './release.js';
import { rules } from './rules/index.js';
import { upgrader } from './upgrade.js';

const PROGRAMS: readonly (readonly [ComponentName, string])[] = [
  ['kube-apiserver', 'api'],
  ['kube-controller-manager', 'controllerManager'],
  ['kube-scheduler', 'scheduler'],
  ['etcd', 'storage.etcd'],
];

function componentsOf(config: K0sConfig): Component[] {
  const labels = config.hosts
    .filter(({ role }) => role !== undefined && role !== 'controller')
    .flatMap(({ flags }) => flags.filter(({ name }) => name === '--labels'))
    .map(({ value, written }) => ({ name: 'node-labels', at: written.at, value: { ...written, value } }));
  const gates = itemsAt(config.spec, 'featureGates').flatMap((gate) => textAt(gate, 'name') ?? []);
  const programs = PROGRAMS.map(([name, path]) => ({
    name,
    flags: flagsIn(valueAt(config.spec, ...path.split('.'), 'extraArgs')),
  }));
  return [...programs, { name: 'kubelet' as const, flags: labels, gates }].map((program) => ({
    ...program,
    kubernetesVersion: versionOf(config),
  }));
}

function fragmentsOf(db: Db): Fragment[] {
  return db
    .get(k0sFiles)
    .filter(({ describesCluster }) => describesCluster)
    .map(({ config, joinKey }) => ({
      ...fragmentOf(config, statedRelease(db, 'k0s', config.at.file.path), db),
      joinKey,
    }));
}

export const k0s: System = {
  name: 'k0s',
  installers: ['k0s'],
  isNumberedAsKubernetes: true,
  coverage: { k0s: K0S },
  rules,
  supplies: [
    supply(upgraders, () => [upgrader]),
    supply(lookalikes, () => [
      { name: /^k0sctl(\.(ya?ml|ini|json|toml))?$/ },
      likeApiGroup('k0s(?:ctl)?.k0sproject.io'),
    ]),
    supply(fragments, fragmentsOf),
    supply(components, (db) => db.get(k0sConfigs).flatMap(componentsOf)),
  ],
};
