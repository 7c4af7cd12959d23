import { isIP } from 'node:net';
import { parseAddress, parseCidr } from '../../../../core/addresses.js';
import { isUnfilled } from '../../../../core/classify.js';
import { replaceWithin } from '../../../../core/fix.js';
import { quote } from '../../../../core/wording.js';
import type { Known } from '../../../../core/fact.js';
import { isEmpty, type Value } from '../../../../core/value.js';
import { asText } from '../../settings.js';
import { inventoryOf, withHosts } from '../example.js';
import { defineAssertion, type Failure } from './failure.js';

/** A network's own address, once cut, would pass for a node's. */
function isHostInNetwork(text: string, bare: string): boolean {
  const range = parseCidr(text);
  return range !== undefined && (range.first === range.last || range.first !== parseAddress(bare)?.first);
}

function failureOf(ip: Known<Value>, key: Failure['at']): Failure | undefined {
  const text = asText(ip.value) ?? '';
  if (isIP(text) || isUnfilled(text, 'address')) return undefined;
  const [bare = ''] = text.split('/');
  const fault = isEmpty(ip.value) ? 'empty' : `${text === '' ? '' : `${quote(text)}, which is `}not an IP address`;
  return {
    causes: [ip],
    at: text === '' ? key : ip,
    isSkippable: true,
    isLasting: true,
    message: `ip is ${fault}`,
    help: 'Kubespray stops at "Stop if ip var does not match local ips". Write one address of the machine, with no name, port or prefix length, or remove the variable to use its default address.',
    fix: isIP(bare) ? replaceWithin(ip, text, bare, isHostInNetwork(text, bare) ? 'safe' : 'unsafe') : undefined,
  };
}

export default defineAssertion({
  id: 'kubespray/node-address',
  summary: "A host's ip is an IP address.",
  example: withHosts(
    inventoryOf({ kube_node: ['w1 ip=10.0.0.21/24'] }),
    inventoryOf({ kube_node: ['w1 ip=10.0.0.21'] }),
  ),
  *failures(cluster) {
    for (const host of cluster.hosts) {
      const settings = cluster.settingsOf(host);
      const ip = settings.written('ip');
      const failure = ip && failureOf(ip, settings.definition('ip'));
      if (failure) yield failure;
    }
  },
});
