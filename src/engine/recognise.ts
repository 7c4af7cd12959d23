import { problems } from '../formats/problem.js';
import { SourceFile } from '../source/source-file.js';
import type { System } from '../systems/system.js';
import { hasLikelyName, isCandidate } from './candidates.js';
import type { Analysis } from './context.js';

/** Stage 1: the files of the workspace that each system takes for its own. */
export function recogniseFiles(analysis: Analysis, systems: readonly System[]): Map<System, SourceFile[]> {
  const { workspace } = analysis;
  const recognised = new Map(systems.map((system): [System, SourceFile[]] => [system, []]));
  const declared = analysis.declaredClusters.flatMap((cluster) => [...cluster.files.keys()]);
  const seen = new Set<string>();

  for (const path of [...workspace.files.filter(isCandidate), ...declared]) {
    const opening = workspace.sniff(path);
    if (!(opening instanceof SourceFile)) {
      const isAbsent = opening.cause === 'missing' || workspace.kind(path) === 'folder';
      if (!isAbsent && (hasLikelyName(path) || analysis.declaredClusterOf(path)))
        analysis.skipped(path, opening.reason);
      continue;
    }
    if (seen.has(opening.path)) continue;
    const takers = systems.filter((system) => system.recognises?.(opening, analysis));
    if (takers.length === 0) {
      if (hasLikelyName(path) && opening.text.trim() === '') analysis.skipped(path, 'it is empty');
      continue;
    }
    const reason = analysis.reasonToLeave(path);
    if (reason !== undefined) {
      analysis.skipped(path, reason);
      continue;
    }
    seen.add(opening.path);
    const file = workspace.open(path);
    if (file instanceof SourceFile) {
      for (const system of takers) recognised.get(system)?.push(file);
    } else {
      const help = 'Nothing in it was checked. Split the file, or exclude it in .cluster-preflight.yml.';
      analysis.add(problems, {
        kind: 'limit',
        at: opening.span(0, 0),
        message: `This file cannot be checked: ${file.reason}`,
        help,
      });
    }
  }
  return recognised;
}
