import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { compareMinors } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { APPLIED, clusterOn, objectText } from '../../object-examples.js';
import { destinedObjects } from '../releases.js';
import { removalOf, typeOf } from '../tables.js';

const budget = (apiVersion: string): ExampleFiles => ({
  'web/budget.yaml': objectText(apiVersion, 'PodDisruptionBudget', 'web', 'spec:\n  minAvailable: 1\n'),
});

export default defineRule({
  id: 'kubernetes/removed-api',
  on: destinedObjects,
  severity: 'error',
  summary: "An object's apiVersion is one that its cluster's Kubernetes release still serves.",
  example: {
    given: { ...APPLIED, ...clusterOn('1.30.4') },
    wrong: budget('policy/v1beta1'),
    right: budget('policy/v1'),
  },
  check(shaped, report) {
    const { object, set } = shaped;
    const [removal, at] = [removalOf(object), stringAt(object.root, 'apiVersion')];
    if (!removal || !at) return;
    const release = shaped.releases().find(({ version }) => compareMinors(version.value, removal.until) >= 0);
    if (!release) return;
    const remedy = removal.replacement
      ? `Move it to ${quote(removal.replacement)}, whose fields may differ.`
      : 'The kind has no replacement: remove the object.';
    report({
      at,
      severity: set.isApplied ? 'error' : 'notice',
      message: `Kubernetes stopped serving ${object.kind} in ${quote(object.apiVersion)} with ${removal.until}, and cluster ${quote(release.cluster)} runs ${release.version.value}`,
      help: `It is refused with "no matches for kind". ${remedy}`,
      related: [{ at: release.version, message: "The cluster's release is decided here" }],
      identity: `${typeOf(object)} ${object.name ?? ''}`,
    });
  },
});
