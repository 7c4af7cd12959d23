import { blame, named } from '../../../cluster/describe.js';
import { parseCidr, type Cidr } from '../../../core/addresses.js';
import { isKnown, mapFact, UNKNOWN, type Fact } from '../../../core/fact.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { isUnsetAt, keyNear, settingAt, switchAt, textAt } from '../../../core/settings.js';
import { holdsUnknown } from '../../../core/unknowns.js';
import { valueAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { rangeOf, type K0sConfig } from '../config.js';
import { settingsWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const REFUSES = 'k0s refuses its configuration';
const SERVICE_PREFIX = 108;
const WITH_SINGLE_STACK = { since: '1.34' };
const WITH_IPV6_CHECKS = { since: '1.35.1' };
/** The API server of these releases refuses a large service range itself. */
const WITH_BITMAP_ALLOCATOR = { until: '1.33' };
const DUAL_STACK = ['network:', '  dualStack:', '    enabled: true', '    IPv6podCIDR: fd00::/108'];

function checkDualStack({ spec, release }: K0sConfig, firsts: readonly Fact<Cidr>[], report: Reporter): void {
  const at = keyNear(spec, 'network', 'dualStack', 'enabled');
  const keys = ['IPv6podCIDR', 'IPv6serviceCIDR'];
  const missing = keys.filter((key) => isUnsetAt(spec, 'network', 'dualStack', key));
  if (missing.length > 0)
    reporterIn(
      release,
      report,
    )({
      at,
      message: `dualStack is enabled, but has no ${listOf(missing, 'or')}`,
      help: `${REFUSES} ("invalid CIDR address"). Give both IPv6 ranges.`,
    });
  const seconds = keys.map((key) => mapFact(textAt(spec, 'network', 'dualStack', key) ?? UNKNOWN, parseCidr));
  for (const family of [4, 6]) {
    const ranges = family === 4 ? firsts : seconds;
    for (const range of ranges.filter(isKnown).filter(({ value }) => value.family !== family))
      reporterIn(
        release,
        report,
        family === 4 ? WITH_SINGLE_STACK : WITH_IPV6_CHECKS,
      )({
        at: range,
        message: `With dual stack, ${named(range)} must be an IPv${family} range`,
        help: `${REFUSES}. The IPv4 ranges go under network, and the IPv6 ones under dualStack.`,
      });
  }
  const mode = settingAt(spec, ['network', 'calico', 'mode'], 'vxlan');
  if (textAt(spec, 'network', 'provider')?.value === 'calico' && mode.known && mode.value !== 'bird')
    reporterIn(
      release,
      report,
    )({
      at: mode.isDefault ? at : mode,
      message: `Dual stack needs calico in the mode "bird", not ${mode.isDefault ? 'the default ' : ''}${quote(mode.value)}`,
      help: `${REFUSES} ("dual-stack for calico is only supported for mode bird"). Set network.calico.mode to bird.`,
    });
}

function lacksSingleStackGate({ hosts, at }: K0sConfig): boolean {
  const showsFlags = hosts.length > 0 && !hosts.some(({ root }) => holdsUnknown(valueAt(root, 'installFlags')));
  return showsFlags && !at.file.text.includes('IPv6SingleStack');
}

export default defineRule({
  id: 'k0s/address-family',
  on: k0sConfigs,
  severity: 'error',
  summary: 'IPv6 and dual stack are set up in a way that k0s supports.',
  example: {
    wrong: settingsWith(...DUAL_STACK),
    right: settingsWith(...DUAL_STACK, '    IPv6serviceCIDR: fd01::/108'),
  },
  check(config, report) {
    const { spec, release } = config;
    const [pods, services] = [
      mapFact(rangeOf(config, 'podCIDR'), parseCidr),
      mapFact(rangeOf(config, 'serviceCIDR'), parseCidr),
    ];
    const isDual = switchAt(spec, 'network', 'dualStack', 'enabled');
    const isMisspelt = config.settingViolations.some(
      ({ kind, path }) => kind === 'unknown-key' && path.includes('dualStack'),
    );
    if (isDual && !isMisspelt) checkDualStack(config, [pods, services], report);
    else if (pods.known && services.known && pods.value.family !== services.value.family)
      reporterIn(
        release,
        report,
        WITH_SINGLE_STACK,
      )({
        at: blame(pods, services)[0],
        message: `${named(pods)} and ${named(services)} are of different address families`,
        help: `${REFUSES} ("podCIDR and serviceCIDR must be both IPv4 or IPv6"). To have both, enable network.dualStack.`,
      });
    else if (isDual === false && !isMisspelt && pods.known && pods.value.family === 6 && lacksSingleStackGate(config))
      reporterIn(
        release,
        report,
        WITH_SINGLE_STACK,
      )({
        at: pods,
        message: `${named(pods)} is IPv6 alone, but no controller enables the feature gate IPv6SingleStack`,
        help: `${REFUSES} ("feature gate IPv6SingleStack must be explicitly enabled"). Add --feature-gates=IPv6SingleStack=true to the controllers' installFlags.`,
        identity: 'gate',
      });
    const second = isDual
      ? mapFact(textAt(spec, 'network', 'dualStack', 'IPv6serviceCIDR') ?? UNKNOWN, parseCidr)
      : UNKNOWN;
    for (const range of [services, second].filter(isKnown)) {
      const { family, prefix } = range.value;
      // k0s bounds a dual-stack range from above, and a single-stack one from below.
      if (family === 4 || (range === second ? prefix >= SERVICE_PREFIX : prefix <= SERVICE_PREFIX || isDual)) continue;
      reporterIn(
        release,
        report,
        WITH_IPV6_CHECKS,
        ...(range === second ? [WITH_BITMAP_ALLOCATOR] : []),
      )({
        at: range,
        message: `${named(range)} is too ${prefix < SERVICE_PREFIX ? 'large' : 'small'} for k0s`,
        help: `${REFUSES} ("IPv6 service CIDR prefix must be <= 108"). Use /108.`,
      });
    }
  },
});
