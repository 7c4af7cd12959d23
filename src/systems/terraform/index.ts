import { fragments } from '../../cluster/fragment.js';
import { findPlaceholders, placeholders } from '../../cluster/placeholders.js';
import { releaseAt } from '../kubespray/index.js';
import type { Context, System } from '../system.js';
import { awsMachines } from './aws.js';
import { findDeployments, Inputs, type Deployment } from './deployment.js';
import { fragmentOf } from './fragment.js';
import { MACHINE_MAP_DEFAULTS, machineMaps, mappedMachines } from './machine-maps.js';
import { placeholdersOf, stackMachines, stackOf, stacks } from './openstack/stack.js';
import { rules } from './rules/index.js';
import { addStateFiles } from './state.js';
import { hasStrayValues, loadStrayValues } from './stray-values.js';
import { loadVariablesFile, VARIABLES_FILE, variablesFiles } from './variables-file.js';

function addDeployment(deployment: Deployment, context: Context): void {
  if (deployment.main.provider === 'openstack') {
    const stack = stackOf(deployment);
    context.add(stacks, stack);
    context.add(fragments, fragmentOf(stack.inputs, stackMachines(stack)));
    for (const placeholder of placeholdersOf(stack)) context.add(placeholders, placeholder);
    return;
  }
  const inputs = new Inputs(deployment, MACHINE_MAP_DEFAULTS);
  const isAws = deployment.main.provider === 'aws';
  const machines = isAws ? awsMachines(inputs) : mappedMachines(inputs);
  // "machines" is a common name: without Kubespray's node types it is someone else's.
  if (!isAws && machines.nodes.length === 0) return;
  if (!isAws) context.add(machineMaps, inputs);
  context.add(fragments, fragmentOf(inputs, machines));
  for (const placeholder of findPlaceholders(deployment.main.root)) context.add(placeholders, placeholder);
}

export const terraform: System = {
  name: 'terraform',
  rules,
  recognises: (file) =>
    !file.derivation && ((VARIABLES_FILE.test(file.path) && /\S/.test(file.text)) || hasStrayValues(file)),
  async load(files, context) {
    for (const file of files) {
      if (!VARIABLES_FILE.test(file.path)) loadStrayValues(file, context);
      else {
        const loaded = loadVariablesFile(file, context);
        const release = loaded?.provider === 'openstack' ? await releaseAt(context, file.path) : undefined;
        if (loaded) context.add(variablesFiles, { ...loaded, release });
      }
    }
  },
  assemble(context) {
    const deployments = findDeployments(context.all(variablesFiles), context);
    for (const deployment of deployments) addDeployment(deployment, context);
    if (deployments.length > 0) addStateFiles(context);
  },
};
