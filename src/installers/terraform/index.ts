import { fragments, type Fragment } from '../../cluster/fragment.js';
import { findPlaceholders, placeholders } from '../../repo/placeholders.js';
import type { System } from '../../repo/system.js';
import { supply, type Db } from '../../workspace/query.js';
import { awsMachines } from './aws.js';
import { Inputs, terraformDeployments } from './deployment.js';
import { fragmentOf } from './fragment.js';
import { MACHINE_MAP_DEFAULTS, machineMaps, mappedMachines } from './machine-maps.js';
import { placeholdersOf, stackMachines, stacks } from './openstack/stack.js';
import { rules } from './rules/index.js';
import { strayValues } from './stray-values.js';
import { templatedInventories } from './templated-inventories.js';

function fragmentsOf(db: Db): Fragment[] {
  const aws = db
    .get(terraformDeployments)
    .filter(({ main }) => main.provider === 'aws')
    .map((deployment) => new Inputs(deployment, MACHINE_MAP_DEFAULTS));
  const found = [
    ...db.get(stacks).flatMap(placeholdersOf),
    ...[...aws, ...db.get(machineMaps)].flatMap(({ deployment }) => findPlaceholders(deployment.main.root)),
  ];
  for (const placeholder of found) db.note(placeholders, placeholder);
  return [
    ...db.get(stacks).map((stack) => fragmentOf(stack.inputs, stackMachines(stack))),
    ...aws.map((inputs) => fragmentOf(inputs, awsMachines(inputs))),
    ...db.get(machineMaps).map((inputs) => fragmentOf(inputs, mappedMachines(inputs))),
  ];
}

export const terraform: System = {
  name: 'terraform',
  rules,
  supplies: [supply(fragments, fragmentsOf), ...templatedInventories],
  reads: [strayValues],
};
