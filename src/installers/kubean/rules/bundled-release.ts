import { changes } from '../../../cluster/changes.js';
import { irregularStep } from '../../../cluster/versions.js';
import { defineRule } from '../../../core/rule.js';
import { parseVersion } from '../../../core/version.js';
import { listOf } from '../../../core/wording.js';
import { kubesprayChange, type Build } from '../../kubespray/index.js';
import { operationWith, playbook, soundCluster, variablesWith } from '../examples.js';

/** A commit of master may already be all but the next release. */
function latestMinorOf({ kind, minor }: Build): string {
  const version = parseVersion(minor);
  return kind === 'master' && version ? `${version.major}.${version.minor + 1}` : minor;
}

const upgrade = (image: string, kubernetes: string): Record<string, string> => ({
  ...soundCluster(),
  ...variablesWith(`kube_version: ${kubernetes}`),
  ...operationWith(playbook('upgrade-cluster.yml'), {
    name: `with-${image}`,
    image: `ghcr.io/kubean-io/spray-job:${image}`,
  }),
});

export default defineRule({
  id: 'kubespray/bundled-release',
  on: changes,
  severity: 'warning',
  summary: "The Kubespray in kubean's job image is upgraded one minor release at a time.",
  example: {
    before: upgrade('v0.20.0', 'v1.31.1'),
    wrong: upgrade('v0.32.4', '1.32.9'),
    right: upgrade('v0.25.2', '1.32.5'),
  },
  check(change, report) {
    const pair = kubesprayChange(change);
    const [from, to] = [pair?.before, pair?.after].map((cluster) =>
      cluster?.release.facts.source === 'spray-job' ? cluster.release.builds.at(-1) : undefined,
    );
    const step = from && to && irregularStep(latestMinorOf(from), to.minor);
    if (!from || !to || step?.kind !== 'skip') return;
    // A leap of Kubernetes itself is reported as that.
    const [before, after] = [change.before.kubernetesVersion, change.after.kubernetesVersion];
    if (before.known && after.known && irregularStep(before.value, after.value)) return;
    report({
      at: change.after.release?.at ?? change.after.at,
      message: `The job image moves from Kubespray ${from.minor} to ${to.minor}, which skips ${listOf(step.skipped)}`,
      help: 'Kubespray does not support skipping a minor release. Upgrade with an image of each release in turn.',
    });
  },
});
