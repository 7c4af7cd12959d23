import type { AddressRange, Cidr } from '../core/addresses.js';
import type { Fact, Known } from '../core/fact.js';
import type { Span } from '../core/source-file.js';
import type { Window } from '../core/version.js';
import type { Label, Taint } from '../kubernetes/labels.js';
import type { Attachment } from './attachment.js';
import type { Consequences } from './consequences.js';

export type Role = 'control-plane' | 'etcd' | 'worker';
export const ROLES: readonly Role[] = ['control-plane', 'etcd', 'worker'];

export interface ClusterNode {
  /** What the user's files call it: the inventory name, the host name, or else its address. */
  readonly name: string;
  readonly at: Span;
  readonly roles: readonly Role[];
  /** The address or DNS name by which the other nodes reach it. */
  readonly address: Fact<string>;
  /** @internal The address at which the other etcd members reach it, where that is set apart from `address`. */
  readonly peerAddress?: Fact<string>;
  /** The name that it registers in Kubernetes, where the files decide that. */
  readonly nodeName?: Fact<string>;
  /** Where the installer connects, with whatever tells two machines apart there (port, jump host). */
  readonly connection?: Fact<string>;
  /** The jump host that the installer goes through, or null for none. */
  readonly jumpHost?: Fact<string | null>;
  /** @internal For `cluster/node-label`. An installer with a rule of its own for them leaves them out. */
  readonly labels?: readonly Label[];
  /** @internal */
  readonly taints?: readonly Taint[];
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
  /** @internal Its IP families, the primary one first: `IPv4`, `IPv6` or `IPv4 and IPv6`. */
  readonly stack: Fact<string>;
  /** Subnets that the machines are created in. */
  readonly nodeRanges: readonly Known<Cidr>[];
  /** Prefix length of the block of pod addresses that each node gets; absent where the plugin does not work so. */
  readonly nodePrefixes: { readonly 4?: Fact<number>; readonly 6?: Fact<number> };
  readonly dnsAddress: Fact<AddressRange>;
  /** Addresses that float between the control plane nodes. */
  readonly virtualAddresses: readonly Known<AddressRange>[];
  /** The host, or host and port, at which clients reach the API. */
  readonly apiEndpoint: Fact<string>;
  readonly plugin: Fact<string>;
  /** @internal Whether the installer deploys the network plugin that it comes with. */
  readonly bundledPlugin?: Fact<boolean>;
  /** @internal Whether the installer deploys kube-proxy. */
  readonly kubeProxy?: Fact<boolean>;
  /** @internal The host and port at which each node has a proxy of its own to the API, or null for none. */
  readonly localApi?: Fact<string | null>;
  /** @internal kube-proxy's strictARP. It is known only in IPVS mode, and where the installer does not check it itself. */
  readonly strictArp?: Fact<boolean>;
}

/** Addresses that a load balancer hands to Services. */
export interface Pool {
  readonly name: string;
  readonly at: Span;
  /** The product that serves it, such as `MetalLB`. */
  readonly provider: string;
  readonly ranges: readonly Known<AddressRange>[];
  /** @internal It spans the machines' network, as is usual where each Service names its address. */
  readonly isWholeNetwork?: boolean;
}

/** The installer's own version. */
export interface Release {
  /** Without a leading `v`. It lacks the patch number where only the minor release is known. */
  readonly version: string;
  /** How it was learnt, in a few words: "requirements.yml pins the tag v2.30.0". */
  readonly evidence: string;
  readonly at?: Span;
  /** @internal The releases from which the installer agrees to move straight to this one, if it checks that. */
  readonly reachedFrom?: Window;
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
  /** @internal Further settings of the whole cluster, by name. The plan shows how they change. */
  readonly settings: ReadonlyMap<string, Setting>;
  /** @internal How its installer treats the faults that installers treat differently. */
  readonly consequences: Consequences;
  /** @internal */
  readonly attachments: readonly Attachment[];
}

/** The `installer` of an inventory that no known installer reads. */
export const PLAIN_INVENTORY = 'ansible';

export function isInstalled(cluster: Cluster): boolean {
  return cluster.installer !== PLAIN_INVENTORY;
}
