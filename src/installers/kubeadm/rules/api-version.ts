import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { judged, verdictOn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { isInWindow, type Window } from '../../../core/version.js';
import { GROUP } from '../config.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';
import { KUBEADM, type Pin } from '../release.js';

/** The releases of kubeadm that read each version. */
const READ_BY = new Map<string, Window>([
  ['v1alpha1', { since: '1.8', until: '1.12' }],
  ['v1alpha2', { since: '1.11', until: '1.13' }],
  ['v1alpha3', { since: '1.12', until: '1.15' }],
  ['v1beta1', { since: '1.13', until: '1.22' }],
  ['v1beta2', { since: '1.15', until: '1.27' }],
  ['v1beta3', { since: '1.22', until: '1.37' }],
  ['v1beta4', { since: '1.31' }],
]);
const V1BETA3_DEPRECATED = { since: '1.31' };
const MIGRATE = '"kubeadm config migrate" converts a file, with a kubeadm that still reads it.';

function faultOf(version: string, pin: Pin, at: Diagnostic['at']): Diagnostic | undefined {
  const readers = READ_BY.get(version);
  if (!readers)
    return {
      at,
      message: `${GROUP}${version} is not an API version of kubeadm up to ${KUBEADM.newest}, so this document was not checked`,
      help: 'Unless a newer kubeadm reads it, write v1beta4.',
      identity: `${GROUP}${version} is not an API version of kubeadm up to 1.34, so this document was not checked`,
    };
  const { since, until } = readers;
  const minor = typeof pin === 'object' ? `${pin.major}.${pin.minor}` : undefined;
  const verdict = until === undefined ? undefined : verdictOn({ coverage: KUBEADM, pin }, { since: until });
  if (verdict) {
    const refusal = {
      at,
      message: `${version} is refused by kubeadm ${until} and later${minor === undefined ? '' : `, and the cluster is to run ${minor}`}`,
      help: `kubeadm stops with "your configuration file uses an old API spec". ${MIGRATE}`,
      identity: minor === undefined ? undefined : version,
    };
    // With no sign of the release, the file is most likely for one of its own day.
    return pin === undefined ? { ...refusal, severity: 'notice' } : judged(refusal, verdict);
  }
  if (minor === undefined) return undefined;
  // kubeadm also installs the minor release before its own, so it may be new enough.
  if (!isInWindow(minor, readers))
    return {
      at,
      message: `${version} needs kubeadm ${since} or later, and the cluster is to run ${minor}`,
      help: `kubeadm ${minor} stops with "no kind is registered for version" or calls it an experimental API. Use the older API version.`,
      identity: version,
    };
  return version === 'v1beta3' && isInWindow(minor, V1BETA3_DEPRECATED)
    ? {
        at,
        severity: 'notice',
        message: 'v1beta3 is deprecated from kubeadm 1.31',
        help: `kubeadm ${until} refuses it. ${MIGRATE}`,
      }
    : undefined;
}

export default defineRule({
  id: 'kubeadm/api-version',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: 'The API version is one that the kubeadm of this Kubernetes version reads.',
  example: { wrong: clusterWith('', 'v1beta2'), right: clusterWith('') },
  check({ documents, pin }, report) {
    for (const [version, [{ root }]] of groupBy(documents, (document) => document.version)) {
      const at = textAt(root, 'apiVersion');
      const fault = at && faultOf(version, pin, at);
      if (fault) report(fault);
    }
  },
});
