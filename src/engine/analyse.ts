import { assembleClusters } from '../cluster/assemble.js';
import { clusters } from '../cluster/cluster.js';
import { fragments } from '../cluster/fragment.js';
import { malformedAddresses } from '../cluster/merge.js';
import { addressPlans } from '../cluster/pools.js';
import type { Workspace } from '../source/workspace.js';
import { systems } from '../systems/index.js';
import { analyses, Analysis, type Scope } from './context.js';
import { addEffectiveInventories } from './effective-inventories.js';
import { listNearMisses } from './near-misses.js';
import { recogniseFiles } from './recognise.js';

/** A script can write a ConfigMap that holds a script, but not for ever. */
const MOST_DERIVATIONS = 5;

/** Stages 1 to 4: from a revision's files to the models that rules examine. */
export async function analyse(workspace: Workspace, scope: Scope): Promise<Analysis> {
  const analysis = new Analysis(workspace, scope, systems);
  for (const [system, files] of recogniseFiles(analysis, systems)) await system.load?.(files, analysis);
  await loadDerived(analysis);
  for (const system of systems) {
    await system.derive?.(analysis);
    await loadDerived(analysis);
  }
  for (const system of systems) await system.assemble?.(analysis);

  const assembly = assembleClusters(analysis.all(fragments), ({ path, name }) => {
    const declared = analysis.declaredClustersOf(path);
    return declared.find((cluster) => cluster.name === name) ?? declared[0];
  });
  for (const cluster of assembly.clusters) analysis.add(clusters, cluster);
  for (const plan of assembly.manifestsOnly ? [assembly.manifestsOnly] : assembly.clusters)
    analysis.add(addressPlans, plan);
  for (const address of assembly.malformed) analysis.add(malformedAddresses, address);
  addEffectiveInventories(analysis);
  listNearMisses(analysis);
  analysis.add(analyses, analysis);
  return analysis;
}

async function loadDerived(analysis: Analysis): Promise<void> {
  for (let depth = 0; depth < MOST_DERIVATIONS && analysis.pending.length > 0; depth += 1) {
    const documents = analysis.pending.splice(0);
    for (const system of systems) {
      const recognised = documents.filter((document) => system.recognises?.(document, analysis));
      if (recognised.length > 0) await system.load?.(recognised, analysis);
    }
  }
}
