import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import type { Window } from '../../../core/version.js';
import { configExample, faultIn, lacking, settingOf, subjectsOf } from '../../k3s/index.js';
import { RKE2 } from '../rke2.js';

/** The releases that refuse each profile. They all refuse any other. */
const REFUSED_BY = new Map<string, readonly Window[]>([
  ['cis', lacking('1.25.15', '1.26.10', '1.27.7', '1.28.2')],
  ['etcd', lacking('1.30.14', '1.31.10', '1.32.6', '1.33.2')],
  ['cis-1.23', [{ since: '1.30' }]],
  ['cis-1.5', [{ since: '1.25' }]],
  ['cis-1.6', [{ since: '1.25' }]],
]);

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
    if (!profile.known || profile.value.startsWith('$')) return;
    const rejecting = REFUSED_BY.get(profile.value);
    if (profile.value === 'cis' || profile.value === 'etcd') {
      const message = `This release of RKE2 has no profile ${quote(profile.value)}`;
      const help = 'RKE2 exits with "invalid value provided for --profile flag". Use a newer release.';
      faultIn(node.release, { at: profile, message, help, identity: 'too new' }, rejecting).forEach(report);
      return;
    }
    const isVersioned = /^cis-1\.\d+$/.test(profile.value);
    faultIn(
      node.release,
      {
        at: profile,
        // Releases before those that we cover accept the older benchmarks.
        severity: isVersioned && node.release.pin === undefined ? 'warning' : 'error',
        message: `profile ${quote(profile.value)} is ${isVersioned ? 'known to old releases only' : 'neither "cis" nor "etcd"'}`,
        help: 'Current releases exit with "invalid value provided for --profile flag". Write profile: cis.',
        fix: /cis/i.test(profile.value) ? replaceWithin(profile, profile.value, 'cis', 'unsafe') : undefined,
      },
      rejecting,
    ).forEach(report);
  },
});
