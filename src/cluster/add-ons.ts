import type { Known } from '../core/fact.js';
import type { Span } from '../core/source-file.js';
import type { HelmRelease } from '../kubernetes/helm/index.js';
import { defineCollection } from '../workspace/query.js';
import { defineAttachment, type Attachment } from './attachment.js';
import type { Fragment } from './fragment.js';

/** A network plugin that the owner installs as the cluster's main one. */
export const ownPlugins = defineAttachment<{ readonly name: string; readonly at: Span; readonly isFromPlay: boolean }>(
  'own network plugins',
);

/** Something that the installer deploys unless told not to, and that an add-on can clash with. */
export interface BundledPart {
  readonly does: 'load-balancing' | 'network-policy';
  readonly name: string;
  readonly at: Span;
  /** A sentence that says how to turn it off. */
  readonly remedy: string;
}

/** An installer attaches those that are certainly on. */
export const bundledParts = defineAttachment<BundledPart>('bundled parts');

/** What an installer certainly does that a network plugin must allow for. Each stands where the files decide it. */
export const installerTraits = defineAttachment<{
  readonly trait: 'forbids-module-loading' | 'forwards-dns-to-host' | 'publishes-pod-range';
  readonly at: Span;
}>('traits of the installer');

/** A setting of an add-on that a running cluster depends on. */
export interface LastingSetting {
  /** The same in every revision. */
  readonly key: string;
  /** Such as "Cilium's ipam.mode". */
  readonly name: string;
  readonly at: Span;
  /** More may be added, but none taken away. */
  readonly values: readonly Known<string>[];
  /** They are address ranges, and a wider one keeps a narrower. */
  readonly mayGrow?: boolean;
  readonly symptom: string;
}

export const lastingSettings = defineCollection<LastingSetting>('lasting settings of add-ons');

/** Joins the clusters of its file. Where several targets install from one file, each may give it other values. */
export function fragmentOfRelease(
  { at, target }: HelmRelease,
  all: readonly HelmRelease[],
  attachments: readonly Attachment[],
): Fragment {
  const isShared = all.some((other) => other.at.file === at.file && other.target !== target);
  return { path: isShared && target ? target.path : at.file.path, at, attachments };
}
