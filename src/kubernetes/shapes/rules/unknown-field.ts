import { defineRule } from '../../../core/rule.js';
import { compareMinors } from '../../../core/version.js';
import { APPLIED, deployment } from '../../object-examples.js';
import { destinedObjects, type DestinedObject } from '../releases.js';
import { reportViolations } from '../reporting.js';
import { servedApis } from '../tables.js';

const SYMPTOMS = {
  builtIn: 'kubectl refuses it with "unknown field", and Flux silently drops it.',
  custom: 'kubectl refuses it with "unknown field", and Flux with "field not declared in schema".',
};

/** Why a field that resembles none that we know may yet exist, or do no harm. */
function doubtAbout(shaped: DestinedObject): string | false {
  const { source } = shaped;
  if (source === undefined) return false;
  if (source === 'definition') return "The cluster's CustomResourceDefinition may be newer than the repository's.";
  if (source !== 'Kubernetes') return `A release of ${source} that is newer than our data may have it.`;
  if (shaped.set.target?.tool === 'flux') return 'It resembles no field in this place, so it probably has no effect.';
  const { newest } = servedApis().coverage;
  const isCovered = shaped.releases().some(({ version }) => compareMinors(version.value, newest) <= 0);
  return !isCovered && `Our data covers Kubernetes up to ${newest}, and a newer release may have it.`;
}

export default defineRule({
  id: 'kubernetes/unknown-field',
  on: destinedObjects,
  severity: 'error',
  summary: 'Each field of an object is one that its kind has, in the right place.',
  example: {
    given: APPLIED,
    wrong: deployment(['imagePullPolcy: Always']),
    right: deployment(['imagePullPolicy: Always']),
  },
  check(shaped, report) {
    reportViolations(shaped, ['unknown-key'], report, ({ suggestion, belongsUnder, path }) => ({
      symptom: shaped.source === 'Kubernetes' ? SYMPTOMS.builtIn : SYMPTOMS.custom,
      doubt: suggestion === undefined && !belongsUnder && path[0] !== 'metadata' && doubtAbout(shaped),
    }));
  },
});
