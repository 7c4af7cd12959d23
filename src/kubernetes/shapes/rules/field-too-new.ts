import { defineRule } from '../../../core/rule.js';
import { compareMinors } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { APPLIED, clusterOn, deployment } from '../../object-examples.js';
import { destinedObjects } from '../releases.js';

export default defineRule({
  id: 'kubernetes/field-too-new',
  on: destinedObjects,
  severity: 'warning',
  summary: "Each field of an object exists in its cluster's Kubernetes release.",
  example: {
    given: { ...APPLIED, ...clusterOn('1.30.4') },
    wrong: deployment([], ['hostnameOverride: web']),
    right: deployment([], ['hostname: web']),
  },
  check(shaped, report) {
    for (const { at, name, since } of shaped.set.isApplied ? shaped.dated : []) {
      if (since === undefined) continue;
      // An installer's default says little about a cluster that may have been upgraded by other means.
      const release = shaped
        .releases()
        .find(({ version }) => !version.isDefault && compareMinors(version.value, since) < 0);
      if (!release) continue;
      report({
        at,
        message: `${quote(name)} came with Kubernetes ${since}, but cluster ${quote(release.cluster)} runs ${release.version.value}`,
        help: 'That release refuses it as an "unknown field", or silently drops it. Remove it, or upgrade the cluster first.',
        related: [{ at: release.version, message: "The cluster's release is decided here" }],
        identity: `${shaped.object.kind} ${name}`,
      });
    }
  },
});
