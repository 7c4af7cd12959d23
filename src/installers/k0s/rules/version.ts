import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { isUnsetAt } from '../../../core/settings.js';
import { isFullVersion, parseVersion } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { clusterOf, host } from '../example.js';
import { k0sConfigs } from '../files.js';
import { versionOf } from '../fragment.js';

function withVersion(version: string): ExampleFiles {
  return clusterOf([host('single', 11), `  k0s:\n    version: ${version}`]);
}

export default defineRule({
  id: 'k0s/version',
  on: k0sConfigs,
  severity: 'warning',
  summary: 'The version names a release of k0s.',
  example: { wrong: withVersion('v1.32.4'), right: withVersion('v1.32.4+k0s.0') },
  check(config, report) {
    const version = versionOf(config);
    const downloads = config.hosts.some(({ root }) =>
      ['k0sBinaryPath', 'k0sDownloadURL', 'useExistingK0s'].every((key) => isUnsetAt(root, key)),
    );
    if (!version.known || !downloads || isFullVersion(version.value, 'optional', /^(-[\w.]+)?\+k0s\.\d+$/)) return;
    // Releases before 1.20 had no suffix.
    if (parseVersion(version.value)?.major === 0) return;
    const [numbers = '', build = '0'] = version.value.split('-k0s.');
    const isFixable = isFullVersion(version.value, 'optional', /^(-k0s\.\d+)?$/);
    report({
      at: version,
      message: `version ${quote(version.value)} is not a release of k0s, such as v1.32.4+k0s.0`,
      help: 'k0sctl finds nothing to download under that name. Write the whole version, with its +k0s suffix.',
      fix: isFixable ? replaceWithin(version, version.value, `${numbers}+k0s.${build}`, 'unsafe') : undefined,
    });
  },
});
