import type { Span } from '../../../core/source-file.js';
import type { Definition, Inventory } from '../../inventory.js';
import { detailsOf } from '../../resolved.js';
import type { SourceFormat } from '../formats.js';
import type { Oddity } from '../notes.js';

export function odditiesOf<K extends Oddity['kind']>(inventory: Inventory, kind: K): Extract<Oddity, { kind: K }>[] {
  return detailsOf(inventory).notes.oddities.filter(
    (oddity): oddity is Extract<Oddity, { kind: K }> => oddity.kind === kind,
  );
}

export function formatAt(inventory: Inventory, { file }: Span): SourceFormat | undefined {
  return detailsOf(inventory).ingredients.sources.find((source) => source.file === file)?.format;
}

/** The variables that INI sources set. */
export function* iniDefinitions(inventory: Inventory): Generator<Definition, undefined> {
  const details = detailsOf(inventory);
  const files = new Set(details.ingredients.sources.filter(({ format }) => format === 'ini').map(({ file }) => file));
  if (files.size === 0) return;
  for (const definition of details.allDefinitions()) if (files.has(definition.at.file)) yield definition;
}
