import { parseAddress, parseCidr, type Family } from '../../../core/addresses.js';
import type { Fact, Known } from '../../../core/fact.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { subjectsOf } from '../models.js';
import { isOn, partsOf } from '../node.js';
import type { Product } from '../product.js';
import { faultIn } from '../releases.js';
import { rangesOf } from '../settings.js';
import { configExample } from './examples.js';

/** "IPv4", "IPv6" or "dual-stack", if every item is known and well formed. */
function stackOf(items: readonly Fact<string>[]): Known<string> | undefined {
  const families = new Set<Family | undefined>(
    items.map((item) => (item.known ? (parseCidr(item.value) ?? parseAddress(item.value))?.family : undefined)),
  );
  const [first] = items;
  if (!first?.known || families.has(undefined)) return undefined;
  return { ...first, value: families.size > 1 ? 'dual-stack' : families.has(4) ? 'IPv4' : 'IPv6' };
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/address-families`,
    on: subjectsOf(product).groups,
    severity: 'error',
    summary: `The pod range, the service range and the node addresses of a ${product.title} cluster have the same IP versions.`,
    example: configExample(
      product,
      'cluster-cidr: 10.42.0.0/16,fd00:42::/56\nservice-cidr: 10.43.0.0/16',
      'cluster-cidr: 10.42.0.0/16,fd00:42::/56\nservice-cidr: 10.43.0.0/16,fd00:43::/112',
    ),
    check({ nodes, certain }, report) {
      const [server] = nodes;
      if (server?.role !== 'server') return;
      const [pods, services] = [stackOf(rangesOf(server, 'cluster-cidr')), stackOf(rangesOf(server, 'service-cidr'))];
      const compare = (one: Known<string>, other: Known<string>, isSure: boolean): void =>
        faultIn(server.release, {
          at: one,
          severity: isSure ? 'error' : 'warning',
          message: `${one.name} is ${one.value}, but ${other.name} is ${other.value}${other.isDefault ? ' by default' : ''}`,
          help: `${product.title} exits with "must share the same IP version (IPv4, IPv6 or dual-stack)". Give both the same families.`,
          related: other.isDefault ? [] : [{ at: other, message: `${other.name} is set here` }],
        }).forEach(report);
      if (pods && services && pods.value !== services.value) {
        const [given, other] = services.isDefault ? [pods, services] : [services, pods];
        // On a node that has only IPv6, the defaults are IPv6 too.
        if (!other.isDefault || given.value === 'dual-stack') compare(given, other, true);
        return;
      }
      for (const node of pods && !pods.isDefault ? nodes : []) {
        // It is the agent that compares them.
        if (isOn(node, 'disable-agent') === true) continue;
        const addresses = stackOf(partsOf(node, 'node-ip'));
        if (pods && addresses && addresses.value !== 'dual-stack' && addresses.value !== pods.value)
          compare(addresses, pods, certain);
      }
    },
  });
