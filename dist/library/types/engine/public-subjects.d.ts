import type { Inventory } from '../ansible/inventory.js';
import { type Cluster } from '../cluster/cluster.js';
import type { Change, Subject } from '../core/subject.js';
/** Every inventory that Ansible accepts, with the groups, defaults and extra variables of the installer that reads it. */
export declare const inventories: Subject<Inventory>;
/** Every cluster that a known installer describes, or whose roles are declared. */
export declare const clusters: Subject<Cluster>;
/** Every such cluster before and after a change. Rules on it run only with a base. */
export declare const changes: Subject<Change<Cluster>>;
export interface Fleet {
    readonly clusters: readonly Cluster[];
    readonly inventories: readonly Inventory[];
}
/** All clusters and inventories at once, for a rule that compares them. */
export declare const fleet: Subject<Fleet>;
