import type { Finding } from '../../core/finding.js';

/** Something to do in the files before a step. */
export interface UpgradeEdit {
  /** Null where no line holds the setting yet. */
  readonly file: string | null;
  readonly line: number | null;
  /** `pin`: it decides a version. `mention`: it repeats one. Any other is the severity of what the check would report. */
  readonly kind: 'pin' | 'mention' | Finding['severity'];
  readonly message: string;
  readonly help?: string;
  readonly rule?: string;
}

export interface UpgradeStep {
  /** A version that ends in `.x` stands for the newest patch release. */
  readonly version: string;
  readonly kubernetesVersion: string | null;
  readonly notes: readonly string[];
  readonly edits: readonly UpgradeEdit[];
}

export interface UpgradePlan {
  readonly cluster: string;
  readonly path: string;
  readonly installer: string;
  readonly from: Pick<UpgradeStep, 'version' | 'kubernetesVersion'>;
  /** How to carry out a step, once its edits are made. */
  readonly procedure: string;
  /** None if the cluster is there already. */
  readonly steps: readonly UpgradeStep[];
  /** Where our data ends, and what else the plan could not see. */
  readonly limits: readonly string[];
}
