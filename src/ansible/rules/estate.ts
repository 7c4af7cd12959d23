import { groupBy, lazy } from '../../core/collections.js';
import type { MapValue } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import type { Definition, Inventory } from '../inventory.js';
import { playbookIndex, type PlaybookIndex } from '../playbooks/index.js';
import { detailsOf, type ResolvedInventory } from '../resolved.js';

export interface EstateParts {
  readonly db: Db;
  readonly accepted: readonly Inventory[];
  readonly rejected: readonly Inventory[];
  /** Inventories as their installers see them, with further groups and extra variables. */
  readonly installed: readonly Inventory[];
  /** False for samples, vendored code and excluded paths. */
  readonly isOwn: (path: string) => boolean;
}

/** All the Ansible of a repository. Inventories share variables files and playbooks, so those are judged against all of them. */
export class Estate {
  readonly db: Db;
  readonly isOwn: (path: string) => boolean;
  /** Those that Ansible accepts, as they are written. */
  readonly inventories: readonly ResolvedInventory[];
  /** Every reading of every inventory, the installers' and the rejected ones included. */
  readonly views: readonly ResolvedInventory[];

  constructor({ db, accepted, rejected, installed, isOwn }: EstateParts) {
    this.db = db;
    this.isOwn = isOwn;
    this.inventories = accepted.map(detailsOf);
    this.views = [...new Set([...accepted, ...installed, ...rejected])].map(detailsOf);
  }

  get playbooks(): PlaybookIndex {
    return this.db.get(playbookIndex);
  }

  /** Each definition once, by name, whichever inventories it reaches. */
  readonly definitions = lazy((): ReadonlyMap<string, readonly Definition[]> => {
    const views = this.soundViews();
    // An installer's view shares its sources, and so its hosts, with the inventory. Hosts hold most definitions.
    const bySources = groupBy(views, ({ ingredients }) => ingredients.sources);
    const seen = new Set<Definition>();
    function* each(): Generator<Definition> {
      for (const same of bySources.values())
        for (const view of same)
          for (const definition of view.allDefinitions()) {
            const isNew =
              definition.layer === 'inline-host' ? view === same[0] : !seen.has(definition) && seen.add(definition);
            if (isNew) yield definition;
          }
    }
    return groupBy(each(), ({ name }) => name);
  });

  /** The parsed YAML and JSON inventories and variables, each once. */
  readonly documents = lazy((): ReadonlySet<MapValue> => {
    const roots = this.soundViews().flatMap(({ ingredients, variablesFiles }) => [
      ...[...ingredients.sources.filter(({ format }) => format !== 'toml'), ...variablesFiles].map(({ root }) => root),
      ...ingredients.extraVars,
    ]);
    return new Set(roots.filter((root) => root !== undefined));
  });

  readonly groupNames = lazy(() => new Set(this.views.flatMap(({ groups }) => [...groups.keys()])));

  definitionsOf(...names: readonly string[]): Definition[] {
    return names.flatMap((name) => this.definitions().get(name) ?? []);
  }

  hasHost(name: string): boolean {
    return this.views.some(({ hosts }) => hosts.has(name));
  }

  private soundViews(): ResolvedInventory[] {
    return this.views.filter(({ rejected }) => !rejected);
  }
}
