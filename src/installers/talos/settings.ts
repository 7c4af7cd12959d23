import { defaulted, UNKNOWN, unknownFrom, written, type Fact } from '../../core/fact.js';
import { textAt } from '../../core/settings.js';
import type { Value } from '../../core/value.js';
import { lastKeyOf, settingOf } from './config/config.js';
import { GENERATED } from './config/generated.js';
import { isGenerated, type Machine } from './machine.js';

/** A value of the effective configuration. What the generator wrote holds only if every patch was seen. */
export function factOf(machine: Machine, name: string, value: Value | undefined): Fact<string> {
  const text = value?.kind === 'boolean' || value?.kind === 'number' ? String(value.value) : textAt(value)?.value;
  if (!value || text === undefined || text === GENERATED) return unknownFrom(value);
  if (!isGenerated(machine, value)) return written(name, text, value);
  return machine.isWhole ? defaulted(name, text, value) : UNKNOWN;
}

export function setting(
  machine: Machine,
  fallback: string | undefined,
  ...paths: readonly [string, ...string[]]
): Fact<string> {
  const [name, value] = [lastKeyOf(paths[0]), settingOf(machine.config, ...paths)];
  if (value) return factOf(machine, name, value);
  return machine.isWhole && fallback !== undefined
    ? defaulted(name, fallback, machine.generated?.at ?? machine.at)
    : UNKNOWN;
}

export const isTrue = (text: string): boolean => /^(?:true|yes|on)$/i.test(text);
