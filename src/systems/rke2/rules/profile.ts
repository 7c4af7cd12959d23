import { parseVersion } from '../../../source/version.js';
import { replaceWithin } from '../../../finding/fix.js';
import { defineRule } from '../../../finding/rule.js';
import { quote } from '../../../finding/wording.js';
import { configExample, settingOf, subjectsOf } from '../../k3s/index.js';
import { RKE2 } from '../rke2.js';

/** Releases before this minor version name the benchmark, as in `cis-1.23`. */
const PLAIN_CIS_SINCE = 29;

export default defineRule({
  id: 'rke2/profile',
  on: subjectsOf(RKE2).nodes,
  severity: 'error',
  summary: 'The RKE2 profile is cis or etcd, and no option contradicts it.',
  example: configExample(RKE2, 'profile: CIS\ncni: canal', 'profile: cis\ncni: canal'),
  check(node, report) {
    const profile = settingOf(node, 'profile');
    const protects = settingOf(node, 'protect-kernel-defaults');
    if (profile.known && profile.value.startsWith('cis') && protects.known && protects.value === 'false')
      report({
        at: protects,
        message: 'protect-kernel-defaults is false under the CIS profile',
        help: 'RKE2 exits with "--protect-kernel-defaults must be true when using --profile". Remove it.',
      });
    if (!profile.known || /^(cis|etcd)$|^\$/.test(profile.value)) return;
    const isVersioned = /^cis-1\.\d+$/.test(profile.value);
    const minor = node.version.known ? parseVersion(node.version.value)?.minor : undefined;
    if (isVersioned && minor !== undefined && minor < PLAIN_CIS_SINCE) return;
    report({
      at: profile,
      severity: isVersioned ? 'warning' : 'error',
      message: `profile ${quote(profile.value)} is ${isVersioned ? 'known to old releases only' : 'neither "cis" nor "etcd"'}`,
      help: 'Current releases exit with "invalid value provided for --profile flag". Write profile: cis.',
      fix: /cis/i.test(profile.value) ? replaceWithin(profile, profile.value, 'cis', 'unsafe') : undefined,
    });
  },
});
