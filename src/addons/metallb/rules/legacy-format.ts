import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { isInWindow } from '../../../core/version.js';
import { legacyWith, poolWith, resourceWith } from '../examples.js';
import { legacyUses } from '../legacy-uses.js';
import { newestOf } from '../release.js';

const FORMS = {
  config: {
    since: '0.13.0',
    what: 'the "address-pools" configuration',
    symptom:
      'The ConfigMap is ignored and Services stay pending with "no available IPs"; Helm stops with "configInline is no longer supported".',
  },
  AddressPool: { since: '0.14.2', what: 'the kind AddressPool', symptom: 'kubectl stops with "no matches for kind".' },
};

export default defineRule({
  id: 'metallb/legacy-format',
  on: legacyUses,
  severity: 'warning',
  summary: 'MetalLB is configured in a form that its release still reads.',
  example: {
    wrong: {
      'metallb.yaml': legacyWith([
        'address-pools:',
        '  - name: office',
        '    protocol: layer2',
        '    addresses: [192.168.10.224/28]',
      ]),
    },
    right: {
      'metallb.yaml': `${poolWith('office', '192.168.10.224/28')}---\n${resourceWith('L2Advertisement', 'office', [])}`,
    },
  },
  check({ form, at, releases, mayBeLeftover }, report) {
    const { since, what, symptom } = FORMS[form];
    const later = releases.filter(({ value }) => isInWindow(value, { since }));
    const installed = later.length === releases.length ? later[0] : undefined;
    const stillWorks = releases.length > 0 && later.length === 0;
    // With no sign of the release, a ConfigMap is most likely for one of its own day.
    const isOfItsDay = form === 'config' && releases.length === 0 && !at.file.text.includes('configInline');
    reporterIn(
      newestOf(releases),
      report,
    )({
      at,
      severity: installed && !mayBeLeftover ? 'error' : stillWorks || isOfItsDay ? 'notice' : 'warning',
      message: installed
        ? `MetalLB v${installed.value} no longer reads ${what}`
        : `From v${since}, MetalLB no longer reads ${what}`,
      help: `${stillWorks ? 'It works with the release that is installed here, but not after an upgrade. ' : ''}${symptom} Replace it with an IPAddressPool and an L2Advertisement or a BGPAdvertisement.`,
      related: releases.slice(0, 1).map((release) => ({ at: release, message: 'The release that is installed' })),
      // An upgrade that breaks the form is a new fault.
      identity: `${form} ${installed ? 'dropped' : 'outdated'}`,
    });
  },
});
