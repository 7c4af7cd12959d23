import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { APPLIED, ingress, service } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';
import { idOf } from '../names.js';
import { scopes } from '../scopes.js';
import { portsFor } from '../services.js';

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
      const [service, port] = [portsFor(reference, scope), String(at.value)];
      if (!service || isStandIn(port) || service.ports.includes(port)) continue;
      report({
        at,
        message: `${titleOf(reference)} has no port ${quote(port)}`,
        help: `Most controllers then answer with 503 or 404. Name the Service's own port, not its targetPort: ${listOf(service.ports.map(quote), 'or')}.`,
        related: [{ at: service.at, message: 'It is defined here' }],
        identity: `${idOf(reference)} ${port}`,
      });
    }
  },
});
