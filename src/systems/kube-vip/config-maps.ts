import { fragments } from '../../cluster/fragment.js';
import { defineSubject } from '../../finding/subject.js';
import { entriesAt, entryAt, isEmpty, valueAt } from '../../source/value.js';
import { configMaps, isStandIn, withLayers, type Layered, type Manifest } from '../kubernetes/index.js';
import type { Context } from '../system.js';
import { addKubeVipPools } from './provider-config.js';

export const CONFIG_MAP_NAME = 'kubevip';

export const providerConfigMaps = defineSubject<Layered>('kube-vip ConfigMaps');

/** Under another name, which the provider can be told, its keys give it away. */
function isProviders({ name = '', root }: Manifest): boolean {
  const data = entriesAt(root, 'data');
  return name === CONFIG_MAP_NAME || (/vip|plndr/.test(name) && (data.has('range-global') || data.has('cidr-global')));
}

export function listConfigMaps(context: Context): void {
  for (const { at } of context.all(configMaps).filter(isProviders)) context.checked(at.file.path, 'kube-vip');
}

export function assembleConfigMaps(context: Context): void {
  for (const configMap of withLayers(context.workspace, context.all(configMaps).filter(isProviders))) {
    const { root, isPatch, isPatched } = configMap;
    context.add(providerConfigMaps, configMap);
    const data = valueAt(root, 'data');
    if (data?.kind !== 'map' && !isEmpty(data)) continue;
    const all = [...entriesAt(data)];
    const entries = new Map(all.filter(([name]) => !isStandIn(name)));
    const at = entryAt(root, 'data')?.key ?? configMap.at;
    const pools = addKubeVipPools(context, { at, entries, partial: isPatch || isPatched || entries.size < all.length });
    if (!isPatched) context.add(fragments, { path: at.file.path, at, pools });
  }
}
