import type { Value } from '../../../core/value.js';
import { giveUp } from '../budget.js';
import type { Call, Result } from '../values.js';

/** A filter, a test or a method. */
export type Builtin = (call: Call, input: Value) => Result;

export type Builtins = Readonly<Record<string, Builtin>>;

/** Binds arguments by position or by the names in `parameters`. Any other argument makes the result unknown. */
export function taking(
  parameters: string,
  run: (call: Call, input: Value, ...values: (Value | undefined)[]) => Result,
): Builtin {
  return (call, input) => {
    const names = parameters === '' ? [] : parameters.split(' ');
    const { positional, keywords } = call;
    if (positional.length > names.length) giveUp();
    for (const name of keywords.keys()) if (!names.includes(name, positional.length)) giveUp();
    return run(call, input, ...names.map((name, index) => positional[index] ?? keywords.get(name)));
  };
}

export function builtinOf(table: Builtins, name: string): Builtin {
  return (Object.hasOwn(table, name) ? table[name] : undefined) ?? giveUp();
}
