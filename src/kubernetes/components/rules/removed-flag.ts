import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { isInWindow, parseVersion } from '../../../core/version.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';
import { removalOf } from '../known-flags.js';

const WITHOUT_POD_SECURITY_POLICY = { since: '1.25' };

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
    if (!version.known || !parseVersion(version.value)) return;
    const related = [{ at: version, message: 'the Kubernetes version' }];
    for (const { name, at, value } of flags) {
      const since = removalOf(component, name);
      if (since !== undefined && isInWindow(version.value, { since }))
        report({
          at,
          related,
          message: `${component} has had no flag ${quote(name)} since Kubernetes ${since}`,
          help: `It exits with "unknown flag: --${name}", and the installer times out waiting for it. Remove the flag.`,
        });
      const plugins = name === 'enable-admission-plugins' ? value?.value.split(',') : undefined;
      if (value && plugins?.includes('PodSecurityPolicy') && isInWindow(version.value, WITHOUT_POD_SECURITY_POLICY))
        report({
          at: value,
          related,
          message: 'The admission plugin "PodSecurityPolicy" was removed in Kubernetes 1.25',
          help: 'The API server exits with "unknown admission plugin". Remove it from the list; Pod Security Admission replaces it.',
        });
    }
  },
});
