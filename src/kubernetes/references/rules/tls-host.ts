import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { defineQuery } from '../../../workspace/query.js';
import { templateObjects } from '../../helm/templates.js';
import { objectSets } from '../../object-sets.js';
import { APPLIED, ingress } from '../../object-examples.js';
import { isStandIn } from '../../shapes/formats.js';
import { ingressesIn, quoteHost, VARIABLE } from '../ingresses.js';

const objectGroups = defineQuery('objects that may hold an Ingress', (db) => [
  ...db.get(objectSets),
  { objects: db.get(templateObjects).flatMap(({ object, isWhole }) => (isWhole ? object : [])) },
]);

function covers(pattern: string, host: string): boolean {
  return pattern === host || (pattern.startsWith('*.') && host.slice(host.indexOf('.')) === pattern.slice(1));
}

/** Hosts can be told apart only if the same variables stand in all of them. */
function areComparable(hosts: readonly string[]): boolean {
  const variables = new Set(hosts.map((host) => host.match(VARIABLE)?.join()));
  return variables.size === 1 && !hosts.some((host) => isStandIn(host.replace(VARIABLE, 'a').replace('*.', '')));
}

const withTls = (host: string): ExampleFiles => ({ 'web/ingress.yaml': ingress('web', 'shop.example.com', host) });

export default defineRule({
  id: 'kubernetes/tls-host',
  on: objectGroups,
  severity: 'warning',
  summary: "An Ingress's TLS hosts are the hosts of its rules.",
  example: { given: APPLIED, wrong: withTls('store.example.com'), right: withTls('shop.example.com') },
  check({ objects }, report) {
    for (const { rules, tlsHosts, listener } of objects.flatMap(ingressesIn)) {
      const hosts = rules.flatMap(({ host }) => host ?? []);
      // Tailscale takes the machine's name from the TLS host.
      if (hosts.length < rules.length || listener.startsWith('tailscale')) continue;
      if (!areComparable([...hosts, ...tlsHosts].map(({ value }) => value))) continue;
      // A further name in a certificate is harmless, as long as every rule has its own.
      const bare = hosts.find((host) => !tlsHosts.some(({ value }) => covers(value, host.value)));
      const at = tlsHosts.find(
        ({ value }) => !hosts.some((host) => covers(value, host.value) || covers(host.value, value)),
      );
      if (!bare || !at) continue;
      report({
        at,
        message: `No rule has the TLS host ${quoteHost(at.value)}, and the rule for ${quoteHost(bare.value)} has no TLS host`,
        help: "Unless the controller's default certificate covers it, browsers get a certificate for another name. Use the same host in both places.",
        related: [{ at: bare, message: "The rule's host" }],
        identity: at.value,
      });
    }
  },
});
