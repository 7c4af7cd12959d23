import type { Diagnostic } from '../../../finding/diagnostic.js';
import { defineRule } from '../../../finding/rule.js';
import { groupBy } from '../../../source/collections.js';
import { textAt } from '../../../source/settings.js';
import { GROUP, kubeadmConfigs } from '../config.js';
import { clusterWith } from '../example.js';

/** The minor releases of kubeadm that read each version: the first, and the first that does not. */
const READ_BY = new Map<string, readonly [from: number, before: number]>([
  ['v1alpha1', [8, 12]],
  ['v1alpha2', [11, 13]],
  ['v1alpha3', [12, 15]],
  ['v1beta1', [13, 22]],
  ['v1beta2', [15, 27]],
  ['v1beta3', [22, Infinity]],
  ['v1beta4', [31, Infinity]],
]);
const V1BETA3_DEPRECATED = 31;
const MIGRATE = '"kubeadm config migrate" converts a file, with a kubeadm that still reads it.';

function faultOf(version: string, minor: number | undefined): Omit<Diagnostic, 'at'> | undefined {
  const [from, before] = READ_BY.get(version) ?? [];
  if (from === undefined || before === undefined)
    return {
      message: `${GROUP}${version} is not an API version of kubeadm up to 1.34, so this document was not checked`,
      help: 'Unless a newer kubeadm reads it, write v1beta4.',
    };
  if (minor === undefined)
    return before === Infinity
      ? undefined
      : {
          message: `${version} is refused by kubeadm 1.${before} and later`,
          help: `It stops with "your configuration file uses an old API spec". ${MIGRATE}`,
        };
  if (minor >= before)
    return {
      severity: 'error',
      message: `${version} is refused by kubeadm 1.${before} and later, and the cluster is to run 1.${minor}`,
      help: `kubeadm stops with "your configuration file uses an old API spec". ${MIGRATE}`,
      identity: version,
    };
  if (minor < from)
    return {
      message: `${version} needs kubeadm 1.${from} or later, and the cluster is to run 1.${minor}`,
      help: `kubeadm 1.${minor} stops with "no kind is registered for version" or calls it an experimental API. Use the older API version.`,
      identity: version,
    };
  return version === 'v1beta3' && minor >= V1BETA3_DEPRECATED
    ? {
        severity: 'notice',
        message: 'v1beta3 is deprecated from kubeadm 1.31',
        help: `A later release will refuse it. ${MIGRATE}`,
      }
    : undefined;
}

export default defineRule({
  id: 'kubeadm/api-version',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: 'The API version is one that the kubeadm of this Kubernetes version reads.',
  example: { wrong: clusterWith('', 'v1beta2'), right: clusterWith('') },
  check({ documents, minor }, report) {
    for (const [version, [{ root }]] of groupBy(documents, (document) => document.version)) {
      const at = textAt(root, 'apiVersion');
      const fault = faultOf(version, minor);
      if (at && fault) report({ at, ...fault });
    }
  },
});
