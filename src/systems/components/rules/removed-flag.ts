import { parseVersion } from '../../../cluster/versions.js';
import { defineRule } from '../../../finding/rule.js';
import { quote } from '../../../finding/wording.js';
import { components, type ComponentName } from '../component.js';
import { apiServerWith } from '../example.js';

const LOGGING =
  'add-dir-header alsologtostderr log-dir log-file log-file-max-size logtostderr one-output stderrthreshold';

/** For each minor release, the flags that it no longer takes. */
const REMOVED: Partial<Record<ComponentName, Readonly<Record<number, string>>>> = {
  'kube-apiserver': {
    19: 'basic-auth-file',
    22: 'kubelet-https',
    24: 'address port insecure-bind-address insecure-port',
    25: 'service-account-api-audiences',
    26: LOGGING,
    33: 'cloud-provider cloud-config',
  },
  'kube-controller-manager': {
    24: 'address port',
    25: 'experimental-cluster-signing-duration',
    26: LOGGING,
    27: 'pod-eviction-timeout enable-taint-manager',
  },
  'kube-scheduler': { 23: 'policy-config-file', 24: 'address port', 26: LOGGING },
  kubelet: {
    15: 'allow-privileged',
    24: 'network-plugin network-plugin-mtu cni-bin-dir cni-conf-dir docker-endpoint image-pull-progress-deadline dynamic-config-dir',
    26: LOGGING,
    27: 'container-runtime',
    30: 'azure-container-registry-config',
    31: 'keep-terminated-pod-volumes',
    35: 'pod-infra-container-image',
  },
};
const WITHOUT_POD_SECURITY_POLICY = 25;

export default defineRule({
  id: 'component/removed-flag',
  on: components,
  severity: 'warning',
  summary: 'Extra flags still exist in the Kubernetes version of the cluster.',
  example: {
    wrong: apiServerWith('extra_args:', '  insecure-port: 0', '  profiling: false'),
    right: apiServerWith('extra_args:', '  profiling: false'),
  },
  check({ name: component, flags, kubernetesVersion: version }, report) {
    const minor = version.known ? parseVersion(version.value)?.minor : undefined;
    if (!version.known || minor === undefined) return;
    const gone = Object.entries(REMOVED[component] ?? {}).filter(([since]) => Number(since) <= minor);
    const related = [{ at: version, message: 'the Kubernetes version' }];
    for (const { name, at, value } of flags) {
      const [since] = gone.find(([, names]) => names.split(' ').includes(name)) ?? [];
      if (since !== undefined)
        report({
          at,
          related,
          message: `${component} has had no flag ${quote(name)} since Kubernetes 1.${since}`,
          help: `It exits with "unknown flag: --${name}", and the installer waits in vain for it to be healthy. Remove the flag.`,
        });
      const plugins = name === 'enable-admission-plugins' ? value?.value.split(',') : undefined;
      if (value && plugins?.includes('PodSecurityPolicy') && minor >= WITHOUT_POD_SECURITY_POLICY)
        report({
          at: value,
          related,
          message: 'The admission plugin "PodSecurityPolicy" was removed in Kubernetes 1.25',
          help: 'The API server exits with "unknown admission plugin". Take it off the list; Pod Security Admission replaces it.',
        });
    }
  },
});
