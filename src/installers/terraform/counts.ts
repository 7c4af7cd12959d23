import { defaulted, UNKNOWN, type Fact } from '../../core/fact.js';
import { LIMITS } from '../../core/limits.js';
import type { Inputs } from './deployment.js';

/** How many hosts a variable asks for. A module that lacks the variable makes none. */
export function hostCount(inputs: Inputs, name: string): Fact<number> {
  if (!inputs.has(name)) return defaulted(name, 0, inputs.top);
  const count = inputs.number(name);
  return count.known && count.value <= LIMITS.hostsFromRanges ? count : UNKNOWN;
}

export function numbered<T>(count: Fact<number>, make: (index: number) => T): T[] {
  return Array.from({ length: count.known ? count.value : 0 }, (_, index) => make(index));
}
