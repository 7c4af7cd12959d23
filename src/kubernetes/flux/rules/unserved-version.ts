import { defineRule } from '../../../core/rule.js';
import { itemsAt, stringAt, valueAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { groupOf } from '../../gitops/objects.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../examples.js';
import { fluxClusters } from '../subjects.js';

const DEFINITION = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kustomizations.kustomize.toolkit.fluxcd.io
spec:
  group: kustomize.toolkit.fluxcd.io
  scope: Namespaced
  names: { kind: Kustomization, plural: kustomizations }
  versions:
    - { name: v1, served: true, storage: true }
`;
const CURRENT = kustomizationWith('shop', 'apps/shop');

export default defineRule({
  id: 'flux/unserved-version',
  on: fluxClusters,
  severity: 'error',
  summary: "A Flux object has an API version that the cluster's own copy of Flux serves.",
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/flux-system/gotk-components.yaml': DEFINITION,
      'apps/shop/namespace.yaml': namespaceNamed('shop'),
    },
    wrong: { 'clusters/prod/shop.yaml': CURRENT.replace('/v1', '/v1beta2') },
    right: { 'clusters/prod/shop.yaml': CURRENT },
  },
  check({ target: { objects } }, report) {
    for (const definition of objects.filter(
      ({ kind, name }) => kind === 'CustomResourceDefinition' && name?.endsWith('.toolkit.fluxcd.io'),
    )) {
      const spec = valueAt(definition.root, 'spec');
      const [group, kind] = [stringAt(spec, 'group')?.value ?? '', stringAt(spec, 'names', 'kind')?.value];
      const served = itemsAt(spec, 'versions').flatMap((version) => {
        const flag = valueAt(version, 'served');
        return flag?.kind === 'boolean' && !flag.value ? [] : `${group}/${stringAt(version, 'name')?.value ?? ''}`;
      });
      for (const object of objects) {
        if (
          object.kind !== kind ||
          groupOf(object) !== group ||
          served.length === 0 ||
          served.includes(object.apiVersion)
        )
          continue;
        report({
          at: valueAt(object.root, 'apiVersion') ?? object,
          message: `This cluster's Flux does not serve ${kind} as ${quote(object.apiVersion)}`,
          help: `It would be refused with "no matches for kind". Use ${listOf(served.map(quote), 'or')}; "flux migrate" rewrites the files.`,
          related: [{ at: definition, message: 'The definition that the cluster gets' }],
          identity: `${kind} ${object.name ?? ''}`,
        });
      }
    }
  },
});
