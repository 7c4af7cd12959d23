import { LIMITS } from '../../core/limits.js';
import { entriesAt, isScalar, itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { markOn } from '../gitops/objects.js';
import type { Manifest } from '../manifest.js';
import type { Variable, Variables } from './envsubst.js';

/** Finds a ConfigMap or a Secret of the cluster. */
export type FindSettings = (kind: string, namespace: string | undefined, name: string) => Manifest | undefined;

/** An item of `substituteFrom`. */
export interface VariableSource {
  readonly item: Value;
  readonly isOptional: boolean;
  readonly object: Manifest | undefined;
}

export function isOptional(item: Value): boolean {
  const optional = valueAt(item, 'optional');
  return optional?.kind === 'boolean' && optional.value;
}

export function variableSources(kustomization: Manifest, find: FindSettings): VariableSource[] {
  return itemsAt(kustomization.root, 'spec', 'postBuild', 'substituteFrom').map((item) => {
    const [kind, name] = [stringAt(item, 'kind')?.value, stringAt(item, 'name')?.value];
    const object = kind === undefined || name === undefined ? undefined : find(kind, kustomization.namespace, name);
    return { item, isOptional: isOptional(item), object };
  });
}

const fieldsOf = ({ object }: VariableSource): (Value | undefined)[] =>
  ['data', 'stringData'].map((field) => valueAt(object?.root, field));

/** Flux only creates such an object, or adds to it, so the one in the cluster may have more keys. */
function isSeed(object: Manifest): boolean {
  return /^(?:IfNotPresent|Ignore|Merge)$/i.test(markOn(object, 'kustomize.toolkit.fluxcd.io/ssa') ?? '');
}

/** Later sources beat earlier ones, and inline values beat all. A Secret gives only its names. */
export function variablesOf(
  kustomization: Manifest,
  sources: readonly VariableSource[],
  isFilledByOperator?: (object: Manifest) => boolean,
): Variables {
  const byName = new Map<string, Variable>();
  function take(values: Value | undefined, isSecret: boolean): void {
    for (const [name, { value }] of entriesAt(values)) {
      const text = isScalar(value) && !isSecret ? String(value.value ?? '').replaceAll('\n', '') : undefined;
      byName.set(name, { text, at: value });
    }
  }
  const sizes = sources.flatMap(fieldsOf).map((field) => (field?.kind === 'map' ? field.entries.size : 0));
  const isWithinLimit = sizes.reduce((sum, size) => sum + size, 0) <= LIMITS.fluxVariables;
  let isComplete = isWithinLimit;
  for (const source of isWithinLimit ? sources : []) {
    const { object, isOptional } = source;
    const fields = fieldsOf(source);
    if (object ? fields.some((field) => field?.kind === 'unknown') : !isOptional) isComplete = false;
    if (object && (isSeed(object) || isFilledByOperator?.(object))) isComplete = false;
    for (const field of fields) take(field, object?.kind === 'Secret');
  }
  take(valueAt(kustomization.root, 'spec', 'postBuild', 'substitute'), false);
  return { byName, isComplete };
}
