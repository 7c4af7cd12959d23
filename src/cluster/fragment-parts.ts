import { extensionOf } from '../core/paths.js';
import { settingAt } from '../core/settings.js';
import type { Value } from '../core/value.js';
import type { Setting } from './cluster.js';

/** By dotted path: a setting's default and, if a running cluster cannot take a new value, why not. */
export type SettingsTable = Readonly<Record<string, readonly [fallback: string, fixedBecause?: string]>>;

export function settingsFrom(root: Value, table: SettingsTable): Map<string, Setting> {
  return new Map(
    Object.entries(table).map(([name, [fallback, fixedBecause]]) => [
      name,
      { value: settingAt(root, name.split('.'), fallback), fixedBecause },
    ]),
  );
}

/** A name for the cluster of one file: the last part of its path that `saysNothing` does not match, if there is one. */
export function nameFromPath(path: string, saysNothing: RegExp): string | undefined {
  const parts = path.slice(0, path.length - extensionOf(path).length).split('/');
  return parts.findLast((part) => !saysNothing.test(part));
}
