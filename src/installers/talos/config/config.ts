import { memoize } from '../../../core/collections.js';
import { written, type Known } from '../../../core/fact.js';
import { switchAt, textAt } from '../../../core/settings.js';
import { entriesAt, isEmpty, valueAt, type MapValue, type Value } from '../../../core/value.js';
import { MAIN } from '../shapes.js';

/** The documents of a machine configuration. */
export type Config = readonly MapValue[];

/** Empty where it cannot be seen. */
export function kindOfDocument(document: Value): string {
  return entriesAt(document).has('kind') ? (textAt(document, 'kind')?.value ?? '') : MAIN;
}

/** What pairs the documents of a patch with those of a configuration. */
export const idOf = memoize((document: Value): string => {
  const name = valueAt(document, 'name');
  const text = name?.kind === 'unknown' ? name.text : textAt(name)?.value;
  return text === undefined ? kindOfDocument(document) : `${kindOfDocument(document)}/${text}`;
});

function beneath(value: Value, step: string): readonly Value[] {
  if (step !== '*') return [valueAt(value, step) ?? []].flat();
  if (value.kind === 'map') return [...value.entries.values()].map((entry) => entry.value);
  return value.kind === 'list' ? value.items : value.kind === 'unknown' ? [value] : [];
}

/**
 * The values at dotted paths, such as `machine.network.interfaces.*.vip` or `LinkConfig.addresses`: a path into a
 * document other than the main one starts with its kind. An unknown value stands for all that lies beneath it.
 */
export function valuesAt(config: Config, ...paths: readonly string[]): Value[] {
  return paths.flatMap((path) => {
    const [first = '', ...rest] = path.split('.');
    const [kind, steps] = /^[A-Z]/.test(first) ? [first, rest] : [MAIN, [first, ...rest]];
    const documents: Value[] = config.filter((document) => kindOfDocument(document) === kind);
    return steps
      .reduce((values, step) => values.flatMap((value) => beneath(value, step)), documents)
      .filter(({ kind: type }) => type !== 'null');
  });
}

export function lastKeyOf(path: string): string {
  return path.split('.').findLast((step) => step !== '*') ?? '';
}

/** Those that are text and can be seen, each named by its key. */
export function textsOf(config: Config, ...paths: readonly string[]): Known<string>[] {
  return paths.flatMap((path) =>
    valuesAt(config, path).flatMap((value) => {
      const text = textAt(value);
      return text ? written(lastKeyOf(path), text.value, value) : [];
    }),
  );
}

/** The first that holds something. */
export function settingOf(config: Config, ...paths: readonly string[]): Value | undefined {
  return valuesAt(config, ...paths).find((value) => !isEmpty(value));
}

/** Undefined where that cannot be told. */
export function isOn(config: Config, ...paths: readonly string[]): boolean | undefined {
  return switchAt(settingOf(config, ...paths));
}
