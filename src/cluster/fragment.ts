import type { Fact } from '../core/fact.js';
import type { Span } from '../core/source-file.js';
import { defineCollection } from '../workspace/query.js';
import type { Attachment } from './attachment.js';
import type { Cluster, Member, Network, Role } from './cluster.js';

/** The network with addresses still as text. Assembly parses them, and reports those that are malformed, once for all installers. */
export interface FragmentNetwork extends Partial<
  Pick<Network, 'nodePrefixes' | 'apiEndpoint' | 'plugin' | 'bundledPlugin' | 'kubeProxy' | 'localApi' | 'strictArp'>
> {
  /** One CIDR a fact: split a comma-separated value as the installer does. */
  readonly podRanges?: readonly Fact<string>[];
  readonly serviceRanges?: readonly Fact<string>[];
  /** The setting that decides which ranges are in use, if there is one. While it is unknown, so is the IP stack. */
  readonly stackSwitch?: Fact<unknown>;
  readonly nodeRanges?: readonly Fact<string>[];
  readonly dnsAddress?: Fact<string>;
  readonly virtualAddresses?: readonly Fact<string>[];
}

export interface FragmentRole {
  readonly name: string;
  readonly at: Span;
  /** True if the files show every member. Rules that count members run only then. */
  readonly complete: boolean;
  /** By default, the nodes that have the role, in their order. */
  readonly members?: readonly Member[];
}

type CommonParts =
  | 'name'
  | 'installer'
  | 'release'
  | 'kubernetesVersion'
  | 'nodes'
  | 'externalDatastore'
  | 'pools'
  | 'settings'
  | 'consequences';

/**
 * What one system knows of one cluster. With an `installer` it is a cluster, or part of one. Without, it is a manifest that
 * joins each cluster that links lead to or, failing that, the only or the nearest one.
 */
export interface Fragment extends Partial<Pick<Cluster, CommonParts>> {
  /** The file or folder that it comes from. */
  readonly path: string;
  readonly at: Span;
  /** Other files that have a say in it. */
  readonly files?: Iterable<string>;
  /** Fragments with the same key are one cluster. Where they disagree, a written value beats a default, then the first wins. */
  readonly joinKey?: string;
  /** Machines and nothing more: it shows where a pool must not lie, but is no cluster of its own in the report. */
  readonly machinesOnly?: boolean;
  /** The owner has declared its roles, so the nodes and roles of other installers' fragments give way. */
  readonly decidesRoles?: boolean;
  readonly roles?: Readonly<Partial<Record<Role, FragmentRole>>>;
  readonly network?: FragmentNetwork;
  readonly attachments?: readonly Attachment[];
}

export const fragments = defineCollection<Fragment>('fragments');

/** Fragments that are made from a reading of `fragments`. */
export const dependentFragments = defineCollection<Fragment>('dependent fragments');
