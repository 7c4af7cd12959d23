import type { Fragment } from '../../cluster/fragment.js';
import { isUnfilled } from '../../core/classify.js';
import { entriesAt, entryAt, isEmpty, valueAt } from '../../core/value.js';
import { appliedForms, asApplied, configMaps, generatedVersions, type Manifest } from '../../kubernetes/index.js';
import { listChecked } from '../../repo/listing.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { addKubeVipPools } from './provider-config.js';

export const CONFIG_MAP_NAME = 'kubevip';

/** Under another name, which the provider can be told, its keys give it away. */
function isProviders({ name = '', root }: Manifest): boolean {
  const data = entriesAt(root, 'data');
  return name === CONFIG_MAP_NAME || (/vip|plndr/.test(name) && (data.has('range-global') || data.has('cidr-global')));
}

/** Those that a kustomization generates, where a target holds them under the provider's name. */
export const generatedConfigMaps = defineQuery("kube-vip's generated ConfigMaps", (db) =>
  generatedVersions(db, 'ConfigMap')
    .flatMap(appliedForms)
    .filter(({ name }) => name === CONFIG_MAP_NAME),
);

export const providerConfigMaps = defineQuery('kube-vip ConfigMaps', (db) => {
  const found = db.get(configMaps).filter(isProviders);
  const generated = db.get(generatedConfigMaps);
  for (const { at } of [...found, ...generated]) listChecked(db, at.file.path, 'kube-vip');
  return [...asApplied(db, found), ...generated];
});

export function configMapFragments(db: Db): Fragment[] {
  return db.get(providerConfigMaps).flatMap((configMap) => {
    const { root, home, isPatch, isPatched } = configMap;
    const data = valueAt(root, 'data');
    if (data?.kind !== 'map' && !isEmpty(data)) return [];
    const all = [...entriesAt(data)];
    const entries = new Map(all.filter(([name]) => !isUnfilled(name, 'name')));
    const at = entryAt(root, 'data')?.key ?? configMap.at;
    const pools = addKubeVipPools(db, { at, entries, partial: isPatch || isPatched || entries.size < all.length });
    return home === undefined ? [] : { path: home, at, pools };
  });
}
