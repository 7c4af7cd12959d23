import { itemsAt, valueAt, type Value } from '../core/value.js';
import { quote } from '../core/wording.js';
import type { Manifest } from './manifest.js';

/** Where each kind of workload keeps the template of its pods. */
const TEMPLATES = new Map<string, readonly string[]>([
  ['Pod', []],
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'ReplicationController', 'Job'].map(
    (kind): [string, string[]] => [kind, ['spec', 'template']],
  ),
  ['CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
]);

/** The `metadata` and `spec` of a workload's pods. */
export function podTemplateOf({ apiVersion, kind, root }: Manifest): Value | undefined {
  const path = apiVersion.includes('.') ? undefined : TEMPLATES.get(kind);
  return path && valueAt(root, ...path);
}

export function containersOf(template: Value | undefined): Value[] {
  return ['initContainers', 'containers'].flatMap((list) => itemsAt(template, 'spec', list));
}

/** How a message refers to an object. */
export function titleOf({ kind, name }: Pick<Manifest, 'kind' | 'name'>): string {
  return name === undefined ? `this ${kind}` : `${kind} ${quote(name)}`;
}
