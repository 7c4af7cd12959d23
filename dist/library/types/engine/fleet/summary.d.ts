import type { Role } from '../../cluster/cluster.js';
import type { Support } from '../../cluster/fleet/support.js';
/** Null is what the files do not show. */
export interface FleetCluster {
    readonly name: string;
    readonly path: string;
    readonly installer: string;
    readonly version: string | null;
    readonly kubernetesVersion: string | null;
    readonly endOfSupport: string | null;
    readonly support: Support['status'] | null;
    readonly releasesBehind: number | null;
    readonly nodes: Readonly<Record<Role, number | null>>;
}
/** An inventory that no known installer reads. */
export interface FleetInventory {
    readonly name: string;
    readonly path: string;
    readonly hosts: number | null;
}
export interface Difference {
    readonly name: string;
    /** In order of interest: set in all but one, equal in all but one, different where set, and only set in some. */
    readonly kind: 'missing-in-one' | 'differs-in-one' | 'differs' | 'set-in-some';
    /** The commonest first. `value` is null where it is not set, and absent where it is not known to be harmless. */
    readonly values: readonly {
        readonly value?: string | null;
        readonly environments: readonly string[];
    }[];
    /** The environments where only an encrypted file may set it. Absent if there are none. */
    readonly unknownIn?: readonly string[];
}
/** What differs between sibling environments. */
export interface Drift {
    readonly environments: readonly string[];
    readonly differences: readonly Difference[];
}
export interface FleetSummary {
    /** The day on which support was judged. */
    readonly date: string;
    /** The newest Kubernetes release that our data has, from which `releasesBehind` counts. */
    readonly newestKubernetes: string;
    readonly clusters: readonly FleetCluster[];
    readonly inventories: readonly FleetInventory[];
    readonly drift: readonly Drift[];
}
