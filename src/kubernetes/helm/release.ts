import type { Span } from '../../core/source-file.js';
import type { MapValue, StringValue } from '../../core/value.js';
import { defineCollection } from '../../workspace/query.js';
import type { Target } from '../target.js';

/** One installation of a chart. A remote chart is never read, so its defaults are not among the values. */
export interface HelmRelease {
  /** `wrapper` is a dependency of a chart in the repository, and `installer` an object that the installer's own controller reads. */
  readonly form: 'flux' | 'argo' | 'installer' | 'kustomize' | 'wrapper' | 'ansible';
  /** Without its repository: `cilium`. Absent where it cannot be seen. */
  readonly chart: string | undefined;
  /** As written, so it may be a range. */
  readonly version: StringValue | undefined;
  /** The name of the release, where Flux installs it under a name that is written. */
  readonly name?: string;
  readonly namespace: string | undefined;
  /** All layers, merged. Each value has the place where it was written; what is encrypted or not substituted is unknown. */
  readonly values: MapValue;
  /** Every layer was read. Otherwise a key that is absent may be set, and one that is here may be overridden. */
  readonly isComplete: boolean;
  /** It only gives values to a chart that the installer brings, whose defaults may not be upstream's. */
  readonly isBundled?: boolean;
  /** Where the chart is, if it is in the repository. Its defaults are then among the values. */
  readonly folder?: string;
  /** Helm is told not to validate the values. */
  readonly skipsSchema?: boolean;
  /** For a dependency: all the values of the chart that wraps it, and that chart's folder. */
  readonly wrapper?: { readonly values: MapValue; readonly folder: string };
  /** Absent for a HelmChart that no kustomization or GitOps tool applies. */
  readonly target: Target | undefined;
  readonly at: Span;
}

export const helmReleases = defineCollection<HelmRelease>('Helm releases');

/** The last part of a path or an address, without an archive's version and ending. */
export function chartName(text: string | undefined): string | undefined {
  return text
    ?.replace(/\/$/, '')
    .split('/')
    .at(-1)
    ?.replace(/-v?\d+\.\d+\.\d.*\.tgz$/, '');
}
