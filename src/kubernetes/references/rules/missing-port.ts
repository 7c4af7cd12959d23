import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { holdsUnknown } from '../../../core/unknowns.js';
import { isScalar, stringAt, valueAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { APPLIED, ingress, service } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';
import { idOf, type Named } from '../names.js';
import { valuesAt } from '../paths.js';
import { definitionsOf, scopes } from '../scopes.js';

/** Their numbers and names; nothing where any port may do. */
function portsOf({ object: { root } }: Named): string[] {
  const ports = valueAt(root, 'spec', 'ports');
  if (holdsUnknown(ports) || stringAt(root, 'spec', 'externalName')) return [];
  const written = [...valuesAt(ports, '* port'), ...valuesAt(ports, '* name')]
    .filter(isScalar)
    .map(({ value }) => String(value));
  return written.some(isStandIn) ? [] : written;
}

const sending = (port: number): ExampleFiles => ({
  'web/ingress.yaml': ingress('web', 'shop.example.com', undefined, port),
});

export default defineRule({
  id: 'kubernetes/missing-port',
  on: scopes,
  severity: 'warning',
  summary: 'An Ingress or a route sends traffic to a port that its Service has.',
  example: { given: { ...APPLIED, ...service('web', '8080') }, wrong: sending(8080), right: sending(80) },
  check(scope, report) {
    for (const reference of scope.references) {
      const { port: at, kind } = reference;
      if (kind !== 'Service' || (at?.kind !== 'number' && at?.kind !== 'string')) continue;
      const found = definitionsOf(reference, scope);
      const [first, lists, port] = [found[0], found.map(portsOf), String(at.value)];
      if (!first || isStandIn(port) || lists.some((ports) => ports.length === 0 || ports.includes(port))) continue;
      report({
        at,
        message: `${titleOf(reference)} has no port ${quote(port)}`,
        help: `Most controllers then answer with 503 or 404. Name the Service's own port, not its targetPort: ${listOf([...new Set(lists.flat())].map(quote), 'or')}.`,
        related: [{ at: first, message: 'It is defined here' }],
        identity: `${idOf(reference)} ${port}`,
      });
    }
  },
});
