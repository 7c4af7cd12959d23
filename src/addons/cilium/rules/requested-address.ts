import { contains } from '../../../core/addresses.js';
import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { entriesAt, stringAt, valueAt } from '../../../core/value.js';
import { compareMinors } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { pinOf } from '../../../kubernetes/helm/chart-table.js';
import { APPLIED, objects, pool, service } from '../examples.js';
import type { CiliumPool } from '../pools.js';
import { sites, type Request, type Site } from '../requests.js';

/** A /31 or a /32 has no ends to spare. */
const SMALL_BLOCK = 2n;

function excludes({ object }: CiliumPool, { service: asker }: Request): boolean {
  const labels = valueAt(asker?.root, 'metadata', 'labels');
  if (!asker || labels?.kind === 'unknown') return false;
  const implied = new Map([
    ['io.kubernetes.service.name', asker.name],
    ['io.kubernetes.service.namespace', asker.namespace],
  ]);
  return [...entriesAt(object.root, 'spec', 'serviceSelector', 'matchLabels')].some(([name, { value }]) => {
    if (value.kind !== 'string' || valueAt(labels, name)?.kind === 'unknown') return false;
    return (implied.has(name) ? (implied.get(name) ?? value.value) : stringAt(labels, name)?.value) !== value.value;
  });
}

function reservesEnds({ object }: CiliumPool, { install }: Site): boolean {
  const allowed = valueAt(object.root, 'spec', 'allowFirstLastIPs');
  const pin = install && pinOf(install);
  return allowed ? stringAt(allowed)?.value === 'No' : pin !== undefined && compareMinors(pin, '1.16') < 0;
}

function reasonAgainst(request: Request, site: Site): string | undefined {
  const wanted = request.address.value;
  const holders = site.possiblePools.flatMap((each) =>
    each.ranges.filter(({ value }) => contains(value, wanted)).map((range) => ({ each, range })),
  );
  if (holders.length === 0) return "is in none of Cilium's pools";
  if (holders.every(({ each }) => excludes(each, request)))
    return 'is in a pool whose serviceSelector does not match it';
  const isReserved = holders.every(
    ({ each, range: { name, value } }) =>
      name === 'cidr' &&
      value.last - value.first >= SMALL_BLOCK &&
      [value.first, value.last].includes(wanted.first) &&
      reservesEnds(each, site),
  );
  return isReserved ? 'is the first or last of its block, and allowFirstLastIPs is not "Yes"' : undefined;
}

const LAN = pool('lan', 'blocks:', '  - cidr: 10.0.0.192/27');

export default defineRule({
  id: 'cilium/requested-address',
  on: sites,
  severity: 'warning',
  summary: 'Cilium can give each Service the address that it asks for.',
  example: {
    given: APPLIED,
    wrong: objects(LAN, service('web', '10.0.0.240')),
    right: objects(LAN, service('web', '10.0.0.200')),
  },
  check(site, report) {
    const requests = site.set.isApplied ? site.requests : [];
    for (const request of site.possiblePools.length > 0 ? requests : []) {
      const { owner, address } = request;
      const reason = reasonAgainst(request, site);
      if (reason)
        report({
          at: address,
          message: `${quote(owner)} asks for ${address.value.text}, which ${reason}`,
          help: 'Its external IP stays <pending>. Ask for another address, or change the pool.',
          identity: `${owner} ${address.value.text}`,
        });
    }
    for (const [first, ...rest] of groupBy(requests, ({ address }) => address.value.first).values())
      for (const { owner, address, sharingKey } of rest) {
        const [ours, theirs] = [sharingKey, first.sharingKey].map((key) => stringAt(key)?.value);
        const isShared =
          sharingKey && first.sharingKey && (ours === theirs || ours === undefined || theirs === undefined);
        if (owner === first.owner || isShared) continue;
        report({
          at: address,
          message: `${quote(owner)} asks for ${address.value.text}, as ${quote(first.owner)} does`,
          help: 'One of them stays <pending>. Give each its own address, or both the same lbipam.cilium.io/sharing-key.',
          related: [{ at: first.address, message: 'the other request' }],
          identity: `${owner} shares ${address.value.text}`,
        });
      }
  },
});
