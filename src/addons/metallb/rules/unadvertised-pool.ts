import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { nameOf } from '../../../core/paths.js';
import { poolWith, resourceWith } from '../examples.js';
import { unadvertisedPools } from '../links.js';

const POOL = poolWith('office', '192.168.10.224/28');

export default defineRule({
  id: 'metallb/unadvertised-pool',
  on: unadvertisedPools,
  severity: 'warning',
  summary: 'An advertisement covers each MetalLB pool.',
  example: {
    wrong: { 'pool.yaml': POOL },
    right: { 'pool.yaml': `${POOL}---\n${resourceWith('L2Advertisement', 'office', ['ipAddressPools: [office]'])}` },
  },
  check({ pool, othersAdvertised, unlisted }, report) {
    report({
      at: pool,
      severity: othersAdvertised ? 'warning' : 'notice',
      message: `No L2Advertisement or BGPAdvertisement covers pool ${quote(pool.name)}${unlisted ? `: the kustomization does not list ${nameOf(unlisted.at.file.path)}` : ''}`,
      help: 'Services get an external IP from it, but nothing announces the address, so it does not answer ARP and is unreachable. Unless something else routes these addresses, name the pool in an advertisement\'s "ipAddressPools".',
    });
  },
});
