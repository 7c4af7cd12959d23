import type { Span } from '../core/source-file.js';
import { defineCollection } from '../workspace/query.js';
import type { Manifest } from './manifest.js';

/** Something that may supply or change objects, and that we cannot see into. */
export interface Gap {
  readonly kind: 'remote' | 'chart' | 'broken' | 'unsupported';
  readonly at: Span;
}

/** Objects as they are applied: after patches, renames and substitution. Each value keeps the place where it was written. */
export interface Build {
  readonly objects: readonly Manifest[];
  readonly gaps: readonly Gap[];
}

/** All that one cluster gets: from a Flux or Argo CD root, or else from a kustomization that nothing includes. */
export interface Target extends Build {
  readonly tool: 'flux' | 'argo' | 'kustomize';
  /** Its root file or folder. */
  readonly path: string;
  readonly at: Span;
}

export const targets = defineCollection<Target>('targets');
