import type { Definition } from '../../../../ansible/index.js';
import { memoize } from '../../../../core/collections.js';
import { written, type Known } from '../../../../core/fact.js';
import type { Value } from '../../../../core/value.js';
import { CLUSTER } from '../../groups.js';
import type { KubesprayCluster } from '../../model.js';
import type { Settings } from '../../settings.js';

export interface Written {
  readonly definition: Definition;
  /** Of a host that gets it. */
  readonly settings: Settings;
  readonly fact: Known<Value>;
}

/** What matters on a host that runs only etcd. */
const FOR_ETCD = /^(?:etcd_|container_manager$|cert_management$)/;

/** The variables of Kubespray's that the inventory sets to a value which can be seen. */
export const writtenSettings = memoize(({ definitions, inventory, release }: KubesprayCluster): readonly Written[] =>
  [...definitions].flatMap(([definition, settings]) => {
    const { name } = definition;
    const isRead = FOR_ETCD.test(name) || inventory.groupsOf(settings.host).some((group) => group.name === CLUSTER);
    const fact = isRead && release.tables.knows(name) ? settings.written(name) : undefined;
    return fact ? { definition, settings, fact } : [];
  }),
);

/** A variable that is set, whatever its value. */
export function defined(settings: Settings, name: string): Known<unknown> | undefined {
  const definition = settings.definition(name);
  return definition && written(name, definition.value, definition.at);
}
