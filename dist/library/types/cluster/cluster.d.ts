import type { AddressRange, Cidr } from '../core/addresses.js';
import type { Fact, Known } from '../core/fact.js';
import type { Span } from '../core/source-file.js';
export type Role = 'control-plane' | 'etcd' | 'worker';
export declare const ROLES: readonly Role[];
export interface ClusterNode {
    /** What the user's files call it: the inventory name, the host name, or else its address. */
    readonly name: string;
    readonly at: Span;
    readonly roles: readonly Role[];
    /** The address or DNS name by which the other nodes reach it. */
    readonly address: Fact<string>;
    /** The name that it registers in Kubernetes, where the files decide that. */
    readonly nodeName?: Fact<string>;
    /** Where the installer connects, with whatever tells two machines apart there (port, jump host). */
    readonly connection?: Fact<string>;
    /** The jump host that the installer goes through, or null for none. */
    readonly jumpHost?: Fact<string | null>;
}
export interface Member {
    readonly node: ClusterNode;
    /** Where the node is given the role. */
    readonly at: Span;
}
export interface RoleGroup {
    /** The role in the installer's words, such as `kube_control_plane`. */
    readonly name: string;
    /** Where the group is written, or would be. */
    readonly at: Span;
    /** In the order that the installer takes them. */
    readonly members: readonly Member[];
    /** False where there may be members that the files do not show. */
    readonly complete: boolean;
}
/** A range that is unknown is absent. A dual-stack cluster has one of each family. */
export interface Network {
    readonly podRanges: readonly Known<Cidr>[];
    readonly serviceRanges: readonly Known<Cidr>[];
    /** Subnets that the machines are created in. */
    readonly nodeRanges: readonly Known<Cidr>[];
    /** Prefix length of the block of pod addresses that each node gets; absent where the plugin does not work so. */
    readonly nodePrefixes: {
        readonly 4?: Fact<number>;
        readonly 6?: Fact<number>;
    };
    readonly dnsAddress: Fact<AddressRange>;
    /** Addresses that float between the control plane nodes. */
    readonly virtualAddresses: readonly Known<AddressRange>[];
    /** The host, or host and port, at which clients reach the API. */
    readonly apiEndpoint: Fact<string>;
    readonly plugin: Fact<string>;
}
/** Addresses that a load balancer hands to Services. */
export interface Pool {
    readonly name: string;
    readonly at: Span;
    /** The product that serves it, such as `MetalLB`. */
    readonly provider: string;
    readonly ranges: readonly Known<AddressRange>[];
}
/** The installer's own version. */
export interface Release {
    /** Without a leading `v`. It lacks the patch number where only the minor release is known. */
    readonly version: string;
    /** How it was learnt, in a few words: "requirements.yml pins the tag v2.30.0". */
    readonly evidence: string;
    readonly at?: Span;
}
export interface Setting {
    /** In a form that compares equal whenever the installer would do the same. */
    readonly value: Fact<string>;
    /** Set if a running cluster cannot take a new value: a sentence that says why. */
    readonly fixedBecause?: string;
}
/** A Kubernetes cluster as any installer describes it, with defaults applied. */
export interface Cluster {
    readonly name: string;
    /** The file or folder that mainly describes it. */
    readonly path: string;
    readonly at: Span;
    /** Every file that has a say in it. */
    readonly files: ReadonlySet<string>;
    /** As written in `--installer`, such as `kubespray`. It is `ansible` for an inventory that no known installer reads. */
    readonly installer: string;
    readonly release: Release | undefined;
    /** Declared as running, which makes a dangerous change an error. */
    readonly live: boolean;
    readonly kubernetesVersion: Fact<string>;
    readonly nodes: readonly ClusterNode[];
    readonly roles: Readonly<Record<Role, RoleGroup>>;
    /** Its state is kept outside its nodes, so it needs no etcd members. */
    readonly externalDatastore: boolean;
    readonly network: Network;
    readonly pools: readonly Pool[];
}
/** The `installer` of an inventory that no known installer reads. */
export declare const PLAIN_INVENTORY = "ansible";
export declare function isInstalled(cluster: Cluster): boolean;
