import { memoizeByText } from '../../core/collections.js';
import type { Window } from '../../core/version.js';
import { shippedTable } from '../../workspace/table.js';

/**
 * - `plugins`, `moved`: by type, such as `module` or `filter`. A moved name leads on to a collection.
 * - `keywords`: by `play`, `block`, `task` or `role`.
 * - `arguments`, `switches`, `required`: by module. The spellings of a required one are joined by "|".
 * - `choices`: by `module.argument`.
 *
 * For the most used collections, `plugins` and `moved` go by the collection's name, and the others by a module's full name.
 */
type Section = 'plugins' | 'moved' | 'keywords' | 'arguments' | 'switches' | 'required' | 'choices';

/** By section, owner and "since..until": names, with spaces between. */
type Table = Record<string, Record<string, Record<string, string>>>;

const ofCore = shippedTable<Table>(new URL('./data/ansible-builtins.json', import.meta.url));
const ofCollections = shippedTable<Table>(new URL('./data/ansible-collections.json', import.meta.url));

const namesAt = memoizeByText((path): ReadonlyMap<string, Window> => {
  const [section = '', owner = ''] = path.split(' ');
  const table = owner.split('.').length > (section === 'choices' ? 2 : 1) ? ofCollections : ofCore;
  const owners = table()[section] ?? {};
  return new Map(
    Object.entries((Object.hasOwn(owners, owner) && owners[owner]) || {}).flatMap(([range, names]) => {
      const [since, until] = range.split('..').map((end) => end || undefined);
      return names.split(' ').map((name) => [name.replaceAll('%20', ' '), { since, until }] as const);
    }),
  );
});

/** The names that any release of ansible-core knows, each with the releases that do. */
export function builtinNames(section: Section, owner: string): ReadonlyMap<string, Window> {
  return namesAt(`${section} ${owner}`);
}

/** The full name of the module with this short name, in the collections that we know. */
export const moduleInCollection = memoizeByText((name): string | undefined =>
  Object.keys(ofCollections().plugins ?? {})
    .filter((collection) => builtinNames('plugins', collection).has(name))
    .map((collection) => `${collection}.${name}`)
    .at(0),
);

/** Whether any release finds this short name, itself or in a collection. */
export function isKnownPlugin(type: 'module' | 'filter' | 'test' | 'lookup', name: string): boolean {
  return builtinNames('plugins', type).has(name) || builtinNames('moved', type).has(name);
}
