import type { Definition, Host, Inventory, Layer } from './inventory.js';
import { detailsOf } from './resolved.js';

const PLACES: Record<Layer, (owner: string) => string> = {
  default: () => "the installer's default",
  'inline-group': (owner) => `group ${owner}, in the inventory`,
  'group-vars': (owner) => `group ${owner}, in group_vars`,
  'inline-host': () => 'the host, in the inventory',
  'host-vars': () => 'the host, in host_vars',
  'extra-vars': () => 'extra variables',
};

const LAYER_NAMES: Record<Layer, string> = {
  default: 'a default',
  'inline-group': 'a group variable in the inventory',
  'group-vars': 'group_vars',
  'inline-host': 'a host variable in the inventory',
  'host-vars': 'host_vars',
  'extra-vars': 'an extra variable',
};

/** For whom, and in what kind of place, a definition is made. */
export function placeOf({ layer, owner = '' }: Definition): string {
  return PLACES[layer](owner);
}

/** Why `stronger` beats `weaker`, both of which reach `host`. */
export function whyBeaten(inventory: Inventory, host: Host, stronger: Definition, weaker: Definition): string {
  if (stronger.layer !== weaker.layer) return `${LAYER_NAMES[stronger.layer]} beats ${LAYER_NAMES[weaker.layer]}`;
  const details = detailsOf(inventory);
  const [winner, loser] = [stronger, weaker].map(({ owner = '', layer }) =>
    layer.includes('group') ? details.groups.get(owner) : undefined,
  );
  if (loser?.name === 'all' && winner !== loser) return 'every other group beats all';

  const [winningFolder, losingFolder] = [stronger, weaker].map(
    (definition) =>
      details.entriesOf(host).findLast(({ scope }) => scope.get(definition.name)?.includes(definition))?.folder,
  );
  if (winningFolder !== losingFolder) {
    const { groupFolders, hostFolders } = details.ingredients;
    const besidePlaybook = [...groupFolders.besidePlaybooks, ...hostFolders.besidePlaybooks].some(
      ({ path }) => path === winningFolder,
    );
    return besidePlaybook
      ? 'variables beside the playbook beat those beside the inventory'
      : 'variables beside a later source win';
  }
  if (!winner || !loser || winner === loser)
    return stronger.at.file === weaker.at.file ? 'the later line wins' : 'the file that is read later wins';
  if (winner.depth !== loser.depth) return `${winner.name} is nested deeper than ${loser.name}`;
  if (winner.priority !== loser.priority)
    return `${winner.name} has a higher ansible_group_priority than ${loser.name}`;
  return `${winner.name} and ${loser.name} have the same depth and priority, so the last by name wins`;
}
