import { parseAddress } from '../../../core/addresses.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { isOn, kubeVipContainers, lacks, variableOf, type KubeVipContainer } from '../container.js';
import { staticPodWith } from '../examples.js';

/** vip_subnet took over from vip_cidr here, and lost its slash. */
const ONE_SETTING = '0.9';
const NO_DEFAULT = '0.8.1';
/** From here the default is worked out from "address", but not from "vip_address". */
const DERIVED_DEFAULT = '0.8.3';
const SYMPTOM = 'kube-vip fails with "invalid CIDR address", and nothing answers at the control plane\'s address.';

function checkMissing(container: KubeVipContainer, report: Reporter): void {
  const { release, at } = container;
  const oldAddress = lacks(container, 'address') ? variableOf(container, 'vip_address') : undefined;
  if (isOn(container, 'bgp_enable') && lacks(container, 'vip_cidr'))
    reporterIn(release, report, { since: NO_DEFAULT, until: oldAddress ? ONE_SETTING : DERIVED_DEFAULT })({
      at,
      message: 'vip_cidr is not set, and this release of kube-vip has no default prefix length for the BGP route',
      help: `${SYMPTOM} Set vip_cidr to "32", or to "128" for IPv6.`,
      identity: 'vip_cidr',
    });
  if (oldAddress && lacks(container, 'vip_subnet'))
    reporterIn(release, report, { since: ONE_SETTING })({
      at: oldAddress,
      message: `vip_address has no prefix length: from v${ONE_SETTING}, kube-vip needs vip_subnet with it and ignores vip_cidr`,
      help: `${SYMPTOM} Rename vip_address to address, or set vip_subnet to "32".`,
      identity: 'vip_subnet',
    });
}

function checkForm(container: KubeVipContainer, report: Reporter): void {
  const subnet = variableOf(container, 'vip_subnet');
  const address = variableOf(container, 'address') ?? variableOf(container, 'vip_address');
  if (!subnet || !/^\/?\d+$/.test(subnet.value) || !parseAddress(address?.value ?? '')) return;
  const hasSlash = subnet.value.startsWith('/');
  reporterIn(
    container.release,
    report,
    hasSlash ? { since: ONE_SETTING } : { until: ONE_SETTING },
  )({
    at: subnet,
    message: `vip_subnet is ${quote(subnet.value)}, but ${hasSlash ? 'from' : 'before'} v${ONE_SETTING} kube-vip needs it ${hasSlash ? 'without' : 'with'} a slash`,
    help: `${SYMPTOM} Write ${quote(hasSlash ? subnet.value.slice(1) : `/${subnet.value}`)}.`,
    identity: 'slash',
  });
}

export default defineRule({
  id: 'kube-vip/prefix-length',
  on: kubeVipContainers,
  severity: 'error',
  summary: "The control plane's address has a prefix length, in the form that this release of kube-vip reads.",
  example: {
    wrong: staticPodWith('v1.0.0', { vip_address: '10.0.0.10', vip_cidr: '32' }),
    right: staticPodWith('v1.0.0', { vip_address: '10.0.0.10', vip_subnet: '32' }),
  },
  check(container, report) {
    if (!isOn(container, 'cp_enable')) return;
    checkMissing(container, report);
    checkForm(container, report);
  },
});
