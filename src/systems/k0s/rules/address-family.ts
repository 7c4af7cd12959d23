import { parseCidr, type Cidr } from '../../../cluster/addresses.js';
import { blame, named } from '../../../cluster/describe.js';
import { defineRule, type Reporter } from '../../../finding/rule.js';
import { listOf, quote } from '../../../finding/wording.js';
import { isKnown, mapFact, UNKNOWN, type Fact } from '../../../source/fact.js';
import { isUnsetAt, keyNear, settingAt, switchAt, textAt } from '../../../source/settings.js';
import { k0sConfigs, rangeOf, type K0sConfig } from '../config.js';
import { settingsWith } from '../example.js';

const REFUSES = 'k0s refuses its configuration';
const SERVICE_PREFIX = 108;
const DUAL_STACK = ['network:', '  dualStack:', '    enabled: true', '    IPv6podCIDR: fd00::/108'];

function checkDualStack({ spec }: K0sConfig, firsts: readonly Fact<Cidr>[], report: Reporter): void {
  const at = keyNear(spec, 'network', 'dualStack', 'enabled');
  const keys = ['IPv6podCIDR', 'IPv6serviceCIDR'];
  const missing = keys.filter((key) => isUnsetAt(spec, 'network', 'dualStack', key));
  if (missing.length > 0)
    report({
      at,
      message: `dualStack is enabled, but has no ${listOf(missing, 'or')}`,
      help: `${REFUSES} ("invalid CIDR address"). Give both IPv6 ranges.`,
    });
  const seconds = keys.map((key) => mapFact(textAt(spec, 'network', 'dualStack', key) ?? UNKNOWN, parseCidr));
  for (const family of [4, 6]) {
    const ranges = family === 4 ? firsts : seconds;
    for (const range of ranges.filter(isKnown).filter(({ value }) => value.family !== family))
      report({
        at: range,
        message: `With dual stack, ${named(range)} must be an IPv${family} range`,
        help: `${REFUSES}. The IPv4 ranges go under network, and the IPv6 ones under dualStack.`,
      });
  }
  const mode = settingAt(spec, ['network', 'calico', 'mode'], 'vxlan');
  if (textAt(spec, 'network', 'provider')?.value === 'calico' && mode.known && mode.value !== 'bird')
    report({
      at: mode.isDefault ? at : mode,
      message: `Dual stack needs calico in the mode "bird", not ${mode.isDefault ? 'the default ' : ''}${quote(mode.value)}`,
      help: `${REFUSES} ("dual-stack for calico is only supported for mode bird"). Set network.calico.mode to bird.`,
    });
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
    const { spec } = config;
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
      report({
        at: blame(pods, services)[0],
        message: `${named(pods)} and ${named(services)} are of different address families`,
        help: `${REFUSES} ("podCIDR and serviceCIDR must be both IPv4 or IPv6"). To have both, enable network.dualStack.`,
      });
    const second = isDual
      ? mapFact(textAt(spec, 'network', 'dualStack', 'IPv6serviceCIDR') ?? UNKNOWN, parseCidr)
      : UNKNOWN;
    for (const range of [services, second].filter(isKnown)) {
      const { family, prefix } = range.value;
      // k0s bounds a dual-stack range from above, and a single-stack one from below.
      if (family === 4 || (range === second ? prefix >= SERVICE_PREFIX : prefix <= SERVICE_PREFIX || isDual)) continue;
      report({
        at: range,
        message: `${named(range)} is too ${prefix < SERVICE_PREFIX ? 'large' : 'small'} for k0s`,
        help: `${REFUSES} ("IPv6 service CIDR prefix must be <= 108"). Use /108.`,
      });
    }
  },
});
