import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { isUnsetAt } from '../../../core/settings.js';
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
    // Releases before 1.20 had no suffix.
    if (!version.known || !downloads || /^v?(0\.|\d+\.\d+\.\d+(-[\w.]+)?\+k0s\.\d+$)/.test(version.value)) return;
    const [, numbers, build = '0'] = /^(v?\d+\.\d+\.\d+)(?:-k0s\.(\d+))?$/.exec(version.value) ?? [];
    report({
      at: version,
      message: `version ${quote(version.value)} is not a release of k0s, such as v1.32.4+k0s.0`,
      help: 'k0sctl finds nothing to download under that name. Write the whole version, with its +k0s suffix.',
      fix:
        numbers === undefined ? undefined : replaceWithin(version, version.value, `${numbers}+k0s.${build}`, 'unsafe'),
    });
  },
});
