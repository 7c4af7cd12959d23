import { groupBy } from '../../../core/collections.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import type { Manifest } from '../../manifest.js';
import { APPLIED, ingress as ingressText } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';
import { ingressesIn, quoteHost, VARIABLE } from '../ingresses.js';
import { scopes } from '../scopes.js';

/** A variable in the domain is the whole cluster's, but one in the first label probably differs for each use. */
function isDecided(host: string): boolean {
  const [first = '', ...domain] = host.split('.');
  return (first === '*' || !isStandIn(first)) && !isStandIn(domain.join('.').replace(VARIABLE, 'a'));
}

const chartOf = ({ root }: Manifest): string | undefined =>
  (stringAt(root, 'spec', 'chart', 'spec', 'chart') ?? stringAt(root, 'spec', 'chartRef', 'name'))?.value;

const blogOn = (host: string): ExampleFiles => ({ 'web/blog.yaml': ingressText('blog', host) });

export default defineRule({
  id: 'kubernetes/ingress-conflict',
  on: scopes,
  severity: 'warning',
  summary: 'Only one Ingress of a class, or one route of a gateway, claims a host and path.',
  example: {
    given: { ...APPLIED, 'web/app.yaml': ingressText('shop', 'shop.example.com') },
    wrong: blogOn('shop.example.com'),
    right: blogOn('blog.example.com'),
  },
  check({ objects, isApplied }, report) {
    const ingresses = (isApplied ? objects : []).flatMap(ingressesIn).filter(({ isShared }) => !isShared);
    const claims = ingresses.flatMap(({ object, listener, rules }) =>
      rules.flatMap(({ host, paths }) =>
        host && isDecided(host.value) ? paths.map((path) => ({ object, listener, host, path })) : [],
      ),
    );
    for (const [first, ...rest] of groupBy(
      claims,
      ({ listener, host, path }) => `${listener} ${host.value} ${path}`,
    ).values())
      for (const { object, host, path } of rest) {
        // Two files for one object are alternatives, or another fault.
        if (object.name === first.object.name && object.namespace === first.object.namespace) continue;
        // A patch gives the same values to every release, but they are written for one chart.
        const isSamePlace = host.file === first.host.file && host.start === first.host.start;
        if (isSamePlace && chartOf(object) !== chartOf(first.object)) continue;
        report({
          at: host,
          message: `${titleOf(object)} claims ${quoteHost(host.value + path)}, as ${titleOf(first.object)} does`,
          help: 'Only one of them gets the traffic; ingress-nginx refuses the later with "host and path is already defined". Give each its own host or path.',
          related: [{ at: first.host, message: 'The other claim' }],
          identity: host.value + path,
        });
      }
  },
});
