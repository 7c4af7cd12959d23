import type { Claim } from '../../ansible/discovery/registry.js';
import type { Inventory } from '../../ansible/index.js';
import type { ToolRelease } from '../../core/release.js';
import type { StringValue, Value } from '../../core/value.js';
import type { Violation } from '../../formats/schema/index.js';
import type { Layered, Manifest } from '../../kubernetes/index.js';
import { defineNotes } from '../../workspace/query.js';
import type { AddedCluster } from '../kubespray/index.js';
import type { ExtraArguments } from './extra-arguments.js';

export const API_GROUP = 'kubean.io/';
export const HOSTS_KEY = 'hosts.yml';
export const VARIABLES_KEY = 'group_vars.yml';
export const SSH_KEY = 'ssh-privatekey';

export interface Resource extends Layered {
  readonly violations: readonly Violation[];
  /** The kubean that the user states, or that its image is of. */
  readonly release: ToolRelease;
}

/** One object naming another. */
export interface Reference {
  readonly field: string;
  readonly kind: 'Cluster' | 'ConfigMap' | 'Secret';
  readonly name: StringValue;
  readonly namespace: StringValue | undefined;
  /** The key that the job mounts. */
  readonly key: string | undefined;
  readonly target: Layered | undefined;
  /** The repository holds it in no form: not twice, not in a broken file, not as the input of a generator. */
  readonly isAbsent: boolean;
  /** For an absent one: the objects of its kind that it may have meant, nearest first. */
  readonly others: readonly Manifest[];
}

export const references = defineNotes<Reference>('kubean references');

/** The hosts and variables that one job passes to Kubespray. Either may be missing from the repository. */
export interface KubeanCluster {
  /** Absent too if Ansible would reject it. */
  readonly hosts: Inventory | undefined;
  /** The content of `group_vars.yml`. */
  readonly variables: Value | undefined;
  readonly kubespray: AddedCluster;
  readonly claim: Claim;
  /** The image tag by which it is judged. */
  readonly tag: string | undefined;
}

/** The action of an operation, or one of its hooks. */
export interface Step {
  readonly node: Value;
  readonly action: StringValue | undefined;
  /** The name of the built-in playbook that it asks for, if it asks for one. */
  readonly builtIn: string | undefined;
  readonly extraArguments: ExtraArguments;
}

export interface Operation {
  readonly resource: Resource;
  /** The tag of its image, if that is kubean's spray-job. */
  readonly tag: string | undefined;
  readonly main: Step;
  /** In the order that they run. */
  readonly steps: readonly Step[];
}

export interface LinkedOperation extends Operation {
  readonly cluster: KubeanCluster | undefined;
  /** The operation before it in its file, for the same cluster. */
  readonly previous: Operation | undefined;
}
