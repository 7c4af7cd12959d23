import { UNPINNED } from '../../release/release.js';
import { judged } from '../../../../core/release.js';
import type { Diagnostic, Located } from '../../../../core/diagnostic.js';
import type { Known } from '../../../../core/fact.js';
import { defineRule, type Rule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { skipsAssertions } from '../../derived.js';
import type { KubesprayCluster } from '../../model.js';
import type { Build } from '../../release/tables.js';
import { copyChanges } from './edited-copy.js';

/** A way in which a run would fail, before it is known how sure that is. */
export interface Failure extends Pick<Diagnostic, 'message' | 'help' | 'fix' | 'identity'> {
  /** The settings that bring it about. The finding sits on the first that is written. */
  readonly causes: readonly Known<unknown>[];
  /** A better place for the finding than any of those. */
  readonly at?: Located;
  /** The builds that fail; by default all. */
  readonly fails?: (build: Build) => boolean;
  /** `ignore_assert_errors` switches the assertion off. */
  readonly isSkippable?: boolean;
  /** The machine or Kubernetes refuses it, so no later Kubespray will accept it. */
  readonly isLasting?: boolean;
  /** Releases older than the tables took these settings. */
  readonly wasAccepted?: boolean;
  /** Nothing asserts it, or the files do not show enough. */
  readonly isDoubtful?: boolean;
}

/** Whether a pin or `kube_version` shows that the release is no older than the tables. */
function isRecent({ release }: KubesprayCluster): boolean {
  return release.isShown || release.builds.length < release.tables.builds.length;
}

/** With no pin, the settings at fault show which releases can be meant: those that have such settings at all. */
function failsWhereRead({ release }: KubesprayCluster, { causes, fails }: Failure): boolean {
  const takes = (build: Build, { name, value }: Known<unknown>): boolean => {
    const choices = build.valuesOf('choices', name);
    return build.reads(name) && (choices.length === 0 || typeof value !== 'string' || choices.includes(value));
  };
  if (release.isShown || !fails) return false;
  const meant = release.builds.filter((build) => causes.every((cause) => cause.isDefault || takes(build, cause)));
  return meant.length > 0 && meant.every(fails);
}

function diagnose(cluster: KubesprayCluster, failure: Failure): Diagnostic | undefined {
  const { causes, fails = (): boolean => true, message, fix, identity } = failure;
  const [main, ...others] = causes.filter(({ isDefault }) => !isDefault);
  const at = failure.at ?? main;
  const verdict = cluster.release.verdictOn(fails) ?? (failsWhereRead(cluster, failure) ? UNPINNED : undefined);
  if (!at || !verdict || causes.some((cause) => cause.isDefault && copyChanges(cluster, cause))) return undefined;
  const isSkipped = failure.isSkippable && skipsAssertions(cluster);
  const help = isSkipped
    ? `${failure.help ?? ''} While ignore_assert_errors is on, the run continues after this.`
    : failure.help;
  const doubts = [
    failure.isDoubtful,
    isSkipped,
    failure.wasAccepted && !isRecent(cluster),
    // A command line or a playbook may give it another value.
    causes.some(({ name }) => cluster.surroundings.supplies(name, cluster.first.definition(name)?.at)),
  ];
  const related = others.map((other) => ({ at: other, message: `${other.name} is set here` }));
  const diagnostic = judged(
    { at, message, help, fix, identity, related },
    failure.isLasting ? { severity: 'error' } : verdict,
  );
  return doubts.some(Boolean) ? { ...diagnostic, severity: 'warning' } : diagnostic;
}

/** Whether `failure` is reported, and at least as severely as `other`. */
export function outweighs(cluster: KubesprayCluster, failure: Failure | undefined, other: Failure): boolean {
  const severity = failure && diagnose(cluster, failure)?.severity;
  return severity === 'error' || (severity === 'warning' && diagnose(cluster, other)?.severity !== 'error');
}

interface Assertion extends Omit<Rule, 'on' | 'check' | 'severity'> {
  /** For a rule whose every failure is doubtful. */
  readonly severity?: 'warning';
  failures(cluster: KubesprayCluster): Iterable<Failure>;
}

/** A rule whose findings are errors only if every Kubespray that may run would fail. */
export function defineAssertion(assertion: Assertion): Rule<KubesprayCluster> {
  return defineRule({
    ...assertion,
    on: kubesprayClusters,
    severity: assertion.severity ?? 'error',
    check(cluster, report) {
      for (const failure of assertion.failures(cluster)) {
        const diagnostic = diagnose(cluster, failure);
        if (diagnostic) report(diagnostic);
      }
    },
  });
}
