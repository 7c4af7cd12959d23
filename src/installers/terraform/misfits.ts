import { isUnfilled } from '../../core/classify.js';
import { memoize } from '../../core/collections.js';
import { childOf } from '../../core/paths.js';
import type { Type } from '../../formats/hcl/index.js';
import { mismatches, type Mismatch } from './conversion.js';
import { moduleIn } from './module.js';
import { holdsToken, type VariablesFile } from './variables-file.js';

/** A variable's type. Kubespray's OpenStack module leaves the types of its host maps to a child module. */
export function typeOf({ module, provider, db }: VariablesFile, name: string): Type | undefined {
  const type = module?.variables.get(name)?.type;
  if (!module || provider !== 'openstack' || type?.kind !== 'any' || !/^k8s_(masters|nodes)$/.test(name)) return type;
  return moduleIn(db, childOf(module.folder, 'modules/compute'))?.variables.get(name)?.type ?? type;
}

function isToBeFilledIn(mismatch: Mismatch): boolean {
  if (mismatch.kind !== 'type' || mismatch.value.kind !== 'string') return false;
  const text = mismatch.value.value;
  return holdsToken(text) || isUnfilled(text);
}

/** Where the values of a file do not fit the types that its module declares. */
export const misfitsOf = memoize((variables: VariablesFile): Mismatch[] =>
  [...(variables.module?.isLegacy ? [] : variables.root.entries)]
    .flatMap(([name, { key, value }]) => {
      const type = typeOf(variables, name);
      return type ? [...mismatches(value, type, name, key)] : [];
    })
    .filter((mismatch) => !isToBeFilledIn(mismatch)),
);
