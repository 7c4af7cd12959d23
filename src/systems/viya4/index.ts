import type { System } from '../system.js';
import { deployments, INSTALLER, readDeployment } from './deployment.js';
import { addFragments } from './fragment.js';
import { pairFiles } from './pairing.js';
import { formatOf, mayBeSampleInventory } from './recognition.js';
import { VIYA4 } from './release.js';
import { rules } from './rules/index.js';
import { sampleInventories } from './rules/unfilled-sample.js';
import { vendoredIn } from './upstream.js';

export const viya4: System = {
  name: INSTALLER,
  installers: [INSTALLER],
  coverage: { [INSTALLER]: VIYA4 },
  rules,
  vendored: vendoredIn,
  recognises: (file) => formatOf(file) !== undefined || mayBeSampleInventory(file),
  load(files, context) {
    const samples = files.filter(mayBeSampleInventory);
    for (const file of samples) {
      context.checked(file.path, 'inventory');
      context.add(sampleInventories, file);
    }
    for (const paired of pairFiles(files, context)) {
      const deployment = readDeployment(paired, context);
      context.add(deployments, deployment);
      addFragments(context, deployment);
    }
  },
};
