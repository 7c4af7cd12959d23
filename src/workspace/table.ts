import { readFileSync } from 'node:fs';
import { lazy } from '../core/collections.js';

/**
 * A JSON table that ships with the program, read on first use. Give it `new URL('./data/NAME.json', import.meta.url)`:
 * bundling copies each table that is named so.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- Our own scripts write the tables.
export function shippedTable<T>(url: URL): () => T {
  return lazy(() => JSON.parse(readFileSync(url, 'utf8')) as T);
}
