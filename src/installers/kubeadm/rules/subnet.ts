import { named } from '../../../cluster/describe.js';
import { ADDRESS_BITS, parseCidr, type Cidr } from '../../../core/addresses.js';
import { isKnown, mapFact, type Fact, type Known } from '../../../core/fact.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { valueAt } from '../../../core/value.js';
import { isInWindow } from '../../../core/version.js';
import { nodePrefixesOf } from '../../../kubernetes/components/index.js';
import { podRangesOf, serviceRangesOf, type KubeadmConfig } from '../config.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';
import { boundsReporter } from '../release.js';

const MOST_SERVICE_BITS = 20;
const MOST_BLOCK_BITS = 16;
/** Eight addresses: enough for the API server, but kubeadm wants a tenth for DNS. */
const TOO_FEW_SERVICE_BITS = 3;
const ONE_MASK_FLAG = { until: '1.22' };

function parsed(ranges: readonly Fact<string>[]): Known<Cidr>[] {
  return ranges.map((range) => mapFact(range, parseCidr)).filter(isKnown);
}

function checkFamilies([first, second, third]: readonly Known<Cidr>[], report: Reporter): void {
  if (!first || !second || (!third && first.value.family !== second.value.family)) return;
  report({
    at: first,
    message: `${first.name} has two ranges of one address family`,
    help: 'kubeadm refuses the file. Give one range, or one IPv4 and one IPv6 range.',
  });
}

function checkServices(range: Known<Cidr>, report: Reporter): void {
  const total = ADDRESS_BITS[range.value.family];
  const bits = total - range.value.prefix;
  if (bits <= MOST_SERVICE_BITS && bits !== TOO_FEW_SERVICE_BITS) return;
  const size = bits === TOO_FEW_SERVICE_BITS ? 'small' : 'large';
  report({
    at: range,

    message: `${named(range)} is too ${size} for a service range`,
    help: `kubeadm refuses the file ("is too ${size}"). Use a prefix from /${total - MOST_SERVICE_BITS} to /${total - TOO_FEW_SERVICE_BITS - 1}.`,
  });
}

function checkPods(range: Known<Cidr>, { cluster, pin }: KubeadmConfig, report: Reporter): void {
  const { family, prefix } = range.value;
  const block = nodePrefixesOf(valueAt(cluster, 'controllerManager', 'extraArgs'), range.at)[family];
  if (!block?.known) return;
  const flag = `node-cidr-mask-size-ipv${family}`;
  // kubeadm's own check overlooks the flag that names no family.
  const usual = nodePrefixesOf(undefined, range.at)[family];
  const readsEither = typeof pin === 'object' && isInWindow(pin, ONE_MASK_FLAG);
  const assumed = block.name === flag || readsEither || !usual?.known ? block.value : usual.value;
  if (assumed - prefix > MOST_BLOCK_BITS)
    report({
      at: range,
      message: `${named(range)} is too large for the /${assumed} that each node gets`,
      help: `kubeadm refuses the file ("difference is greater than 16"). Use /${assumed - MOST_BLOCK_BITS} or longer, or give the controller manager another ${flag}.`,
    });
  if (prefix > assumed && prefix <= block.value)
    report({
      at: block,
      message: `kubeadm overlooks ${block.name}, so to it ${named(range)} is smaller than a node's /${assumed}`,
      help: `It refuses the file ("smaller than the size of node subnet"). Name the flag ${flag}.`,
    });
}

export default defineRule({
  id: 'kubeadm/subnet',
  on: kubeadmConfigs,
  severity: 'error',
  summary: 'The pod and service subnets have sizes and families that kubeadm accepts.',
  example: {
    wrong: clusterWith('networking:\n  serviceSubnet: 10.0.0.0/8'),
    right: clusterWith('networking:\n  serviceSubnet: 10.96.0.0/12'),
  },
  check(config, report) {
    const [pods, services] = [parsed(podRangesOf(config)), parsed(serviceRangesOf(config))];
    for (const ranges of [pods, services]) checkFamilies(ranges, report);
    for (const range of services) checkServices(range, boundsReporter(config, report));
    for (const range of pods) checkPods(range, config, boundsReporter(config, report));
  },
});
