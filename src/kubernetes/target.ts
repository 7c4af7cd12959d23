import type { Span } from '../core/source-file.js';
import { defineCollection } from '../workspace/query.js';
import type { Manifest } from './manifest.js';

/** Something that may supply or change objects, and that we cannot see into. */
export interface Gap {
  readonly kind: 'remote' | 'chart' | 'broken' | 'unsupported';
  readonly at: Span;
  /** It is a transformer that we do not run, so objects may have other names than we see. */
  readonly mayRename?: boolean;
}

/** Objects as they are applied: after patches, renames and substitution. Each value keeps the place where it was written. */
export interface Build {
  readonly objects: readonly Manifest[];
  readonly gaps: readonly Gap[];
}

/** What one Flux Kustomization or Argo CD Application applies. */
export interface Delivery extends Build {
  readonly owner: Manifest;
  /** The one that applies its owner. */
  readonly parent: Delivery | undefined;
  /** The ApplicationSet that makes its owner. */
  readonly set?: Manifest;
  /** The files that it takes directly: a kustomization, or the manifests of a folder without one. */
  readonly entries: readonly string[];
  /** The setting by which it deletes what is no longer in the files, if it does. */
  readonly prunes: Span | undefined;
}

/** All that one cluster gets: from a Flux or Argo CD root, or else from a kustomization that nothing includes. */
export interface Target extends Build {
  readonly tool: 'flux' | 'argo' | 'kustomize';
  /** Its root file or folder. */
  readonly path: string;
  readonly at: Span;
  /** Where one Argo CD root serves several clusters: the name or address of this one. Absent for Argo CD's own. */
  readonly destination?: string;
  /** A kustomization that Flux and Argo CD leave out, where they build others: a spare base, or one that is switched off. */
  readonly isIdle?: boolean;
  /** Its objects again, by what applies them. Absent for plain Kustomize. */
  readonly deliveries?: readonly Delivery[];
}

export const targets = defineCollection<Target>('targets');
