import { isSecretName, textHoldsSecret } from '../core/secrets.js';
import { quote } from '../core/wording.js';
import type { Known } from '../core/fact.js';
import type { ClusterNode } from './cluster.js';

/** A setting and its value for a message, such as `the default kube_pods_subnet 10.233.64.0/18`. */
export function named({ name, value, isDefault }: Known<{ readonly text: string }>): string {
  return `${isDefault ? 'the default ' : ''}${name} ${value.text}`;
}

/** Of two settings that clash, the one to edit first: a written one before a default. */
export function blame<T extends Known<unknown>>(first: T, second: T): [culprit: T, other: T] {
  return first.isDefault && !second.isDefault ? [second, first] : [first, second];
}

export function namesOf(nodes: readonly ClusterNode[]): string[] {
  return nodes.map(({ name }) => quote(name));
}

/** Completes "the setting ...". */
export function describeChange(before: Known<string>, after: Known<string>): string {
  if (isSecretName(after.name) || textHoldsSecret(before.value) || textHoldsSecret(after.value)) return 'changes';
  const show = ({ value, isDefault }: Known<string>): string => `${isDefault ? 'the default ' : ''}${quote(value)}`;
  return `changes from ${show(before)} to ${show(after)}`;
}
