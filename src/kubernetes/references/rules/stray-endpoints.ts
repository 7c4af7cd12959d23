import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { isEmpty, stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import type { Manifest } from '../../manifest.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { mayShareNamespace, type Named } from '../names.js';
import { existsAnywhere, folderOfObject, makersOf, scopes, type Scope } from '../scopes.js';

/** The Service whose addresses an object lists. */
function serviceOf(object: Manifest): Named | undefined {
  const { kind, root, namespace } = object;
  if (kind !== 'Endpoints' && kind !== 'EndpointSlice') return undefined;
  const at = stringAt(
    root,
    'metadata',
    ...(kind === 'Endpoints' ? ['name'] : ['labels', 'kubernetes.io/service-name']),
  );
  return at && { kind: 'Service', name: at.value, namespace, at, object };
}

function lacksAddresses({ name, object: { root } }: Named, { repository }: Scope): boolean {
  return (
    ['selector', 'externalName'].every((field) => isEmpty(valueAt(root, 'spec', field))) &&
    !repository.objects.some((other) => serviceOf(other)?.name === name)
  );
}

const endpoints = (name: string): ExampleFiles => ({
  'web/endpoints.yaml': objectText(
    'v1',
    'Endpoints',
    name,
    'subsets:\n  - addresses: [{ ip: 10.0.0.9 }]\n    ports: [{ port: 80 }]\n',
  ),
});

export default defineRule({
  id: 'kubernetes/stray-endpoints',
  on: scopes,
  severity: 'warning',
  summary: 'Endpoints that are written by hand have the name of their Service.',
  example: {
    given: {
      ...APPLIED,
      'web/service.yaml': objectText('v1', 'Service', 'storage', 'spec:\n  ports: [{ port: 80 }]\n'),
    },
    wrong: endpoints('nas'),
    right: endpoints('storage'),
  },
  check(scope, report) {
    for (const wanted of scope.objects.flatMap((object) => serviceOf(object) ?? [])) {
      if (existsAnywhere(wanted, scope) || makersOf(wanted, scope).length > 0) continue;
      const folder = folderOfObject(wanted.object);
      const meant = scope.given
        .get('Service')
        ?.find(
          (each) =>
            folderOfObject(each.object) === folder && mayShareNamespace(each, wanted) && lacksAddresses(each, scope),
        );
      if (!meant) continue;
      report({
        at: wanted.at,
        message: `These endpoints are for ${titleOf(wanted)}, which is not defined, while ${quote(meant.name)} has none`,
        help: 'A Service without a selector gets its addresses from the endpoints that bear its name. Give both one name.',
        related: [{ at: meant, message: 'This Service has no selector' }],
        identity: wanted.name,
      });
    }
  },
});
