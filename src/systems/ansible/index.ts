import { readingRules } from '../../ansible/reading/rules/index.js';
import { ansibleRules } from '../../ansible/rules/index.js';
import type { System } from '../system.js';
import { discoverInventories } from './discovery.js';
import { addEstate } from './estate.js';
import { layoutOf } from './layout.js';
import { addUnclaimedMachines } from './machines.js';
import { recognise } from './recognition.js';
import { addInventory } from './registry.js';

export { addInventory, claimInventory, claims } from './registry.js';

export const ansible: System = {
  name: 'ansible',
  rules: [...readingRules, ...ansibleRules],
  // An embedded inventory is added by the system that knows what embeds it.
  recognises: (file, { workspace }) =>
    !file.derivation && recognise(file, file.path, layoutOf(workspace)) !== undefined,
  load(files, context) {
    for (const inventory of discoverInventories(files, context)) addInventory(context, inventory);
  },
  assemble(context) {
    addUnclaimedMachines(context);
    addEstate(context);
  },
};
