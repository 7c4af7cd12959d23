import { walk, type StringValue } from '../../core/value.js';
import type { Manifest } from '../manifest.js';

/** The single lines that hold the pattern. A script or a command line may read a variable from its own environment. */
export function plainTextsIn({ written }: Manifest, pattern: RegExp): StringValue[] {
  const texts: StringValue[] = [];
  walk(written, (value, entry) => {
    if (value.kind !== 'string' || !pattern.test(value.value) || value.value.includes('\n')) return;
    if (!/^(?:args|command|script)$/.test(String(entry?.key.value))) texts.push(value);
  });
  return texts;
}
