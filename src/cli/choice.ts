import { UsageError } from '../core/usage-error.js';
import { listOf } from '../core/wording.js';

export function oneOf<T extends string>(flag: string, given: string, allowed: readonly T[]): T {
  const choice = allowed.find((candidate) => candidate === given);
  if (!choice) throw new UsageError(`--${flag} takes ${listOf(allowed, 'or')}, not "${given}".`);
  return choice;
}
