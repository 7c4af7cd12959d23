import { filesWithRole } from '../repo/files.js';
import { defineQuery, type Db } from '../workspace/query.js';
import { foldersMeantToBeBuilt } from './kustomize/builders.js';
import { targets } from './target.js';

/** Argo CD's Applications are often made outside the repository, so only Flux shows all that is deployed. */
const isDeployedByFlux = defineQuery('Flux alone deploys the repository', (db) => {
  const byTools = db.get(targets).filter(({ tool }) => tool !== 'kustomize');
  const isFromItsRoot = byTools.some(({ deliveries }) => deliveries?.[0]?.owner.name === 'flux-system');
  return isFromItsRoot && byTools.every(({ tool }) => tool === 'flux');
});

/** For a folder that no target applies: whether nothing names it, and nobody seems to apply it by hand. */
export function isLeftOver(db: Db, folder: string): boolean {
  if (!db.get(isDeployedByFlux) || /bootstrap/i.test(folder) || db.get(foldersMeantToBeBuilt).has(folder)) return false;
  const ending = folder.split('/').slice(-2).join('/');
  return !filesWithRole(db, 'script', 'terraform').some(({ text }) => text.includes(ending));
}
