import { groupBy } from '../../core/collections.js';
import { SourceFile, textOf } from '../../core/source-file.js';
import { stringValue } from '../../core/make-value.js';
import { valueAt } from '../../core/value.js';
import { evaluateTemplate, hasTemplate, parseTemplateValue } from '../../formats/jinja/index.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { fileInventories } from '../discovery/registry.js';
import { inventoryFromDocument, type Host, type Inventory } from '../index.js';
import { selectHosts, type Play } from '../playbooks/index.js';
import { targetsOf, type Target } from '../rendering/pairing.js';
import { detailsOf } from '../resolved.js';
import { cohortsOf } from '../templating/index.js';

/** Hosts of a play that are judged as one: their groups are the same, and their own variables differ only in plain text. */
export interface Audience {
  readonly inventory: Inventory;
  /** None where the files do not show whom the play runs on. */
  readonly hosts: readonly Host[];
  /** The variables whose values differ among the hosts. */
  readonly varying: ReadonlySet<string>;
}

function shapeOf(inventory: Inventory, host: Host): string {
  return detailsOf(inventory)
    .ownDefinitions(host)
    .map(({ value }) =>
      value.kind === 'number' || (value.kind === 'string' && !hasTemplate(value.value)) ? '' : textOf(value),
    )
    .join('\0');
}

function audiencesIn(inventory: Inventory, hosts: readonly Host[], ownNames: readonly string[]): Audience[] {
  return [...groupBy(hosts, (host) => shapeOf(inventory, host)).values()].map((alike) => {
    const isText = (name: string): boolean => {
      const value = inventory.variable(alike[0], name)?.value;
      return !value || value.kind === 'number' || (value.kind === 'string' && !hasTemplate(value.value));
    };
    return { inventory, hosts: alike, varying: new Set(alike.length > 1 ? ownNames.filter(isText) : []) };
  });
}

/** `hosts: "{{ target | default('web') }}"` runs on `web` unless the operator says otherwise. */
function withUsualHosts(play: Play): Play {
  const { hosts } = play;
  if (hosts.kind !== 'string' || !hasTemplate(hosts.value)) return play;
  const usual = evaluateTemplate(parseTemplateValue(hosts), (name) =>
    play.vars.map((map) => valueAt(map, name)).findLast(Boolean),
  );
  // A play that may run anywhere is run on a few hosts at a time.
  if (usual.kind !== 'string' || usual.value === 'all') return play;
  return Object.create(play, { hosts: { value: stringValue(hosts, usual.value) } }) as Play;
}

/** Environments may be kept far from the playbooks, so if no near inventory has the play's groups, any that has will do. */
function targetsFor(db: Db, play: Play): Target[] {
  const near = targetsOf(play, db);
  if (near.length > 0) return near;
  return db.get(fileInventories).flatMap((inventory) => {
    const hosts = selectHosts(inventory, play.hosts) ?? [];
    return hosts.length > 0 ? [{ inventory, cohorts: cohortsOf(inventory, hosts) }] : [];
  });
}

const noInventory = defineQuery('no inventory', () => inventoryFromDocument(new SourceFile('', ''), ''));

export const audiencesOf = defineQuery('audiences of a play', (db, play: Play): readonly [Audience, ...Audience[]] => {
  const [first, ...others] = targetsFor(db, withUsualHosts(play)).flatMap(({ inventory, cohorts }) =>
    cohorts.flatMap(({ hosts, ownNames }) => audiencesIn(inventory, hosts, ownNames)),
  );
  return first ? [first, ...others] : [{ inventory: db.get(noInventory), hosts: [], varying: new Set() }];
});
