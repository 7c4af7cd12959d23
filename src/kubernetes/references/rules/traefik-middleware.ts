import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt, type StringValue } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import type { Manifest } from '../../manifest.js';
import { APPLIED, ingress, objectText } from '../../object-examples.js';
import { isStandIn } from '../../shapes/formats.js';
import { valuesAt } from '../paths.js';
import { scopes } from '../scopes.js';

const ANNOTATION = 'traefik.ingress.kubernetes.io/router.middlewares';
const PROVIDER = 'kubernetescrd';
const PLACES = new Map([
  ['Ingress', 'metadata annotations'],
  ['HelmRelease', 'spec values ** annotations'],
]);

function listsIn({ kind, root }: Manifest): StringValue[] {
  const path = PLACES.get(kind);
  return path === undefined ? [] : valuesAt(root, path).flatMap((map) => stringAt(map, ANNOTATION) ?? []);
}

/** How the entry should read, if the files show that it is wrong. */
function meantBy(entry: string, middlewares: readonly Manifest[]): string | undefined {
  const [name = '', provider] = entry.split('@');
  if (provider !== PROVIDER && provider !== undefined)
    return /^kube/.test(provider) && !/^kubernetes(?:gateway|ingress)/.test(provider)
      ? `${name}@${PROVIDER}`
      : undefined;
  const fullName = (each: Manifest): string => `${each.namespace ?? ''}-${each.name ?? ''}`;
  const mayBeIt = (each: Manifest): boolean =>
    each.name === undefined ||
    (each.namespace === undefined ? name.endsWith(`-${each.name}`) : fullName(each) === name);
  if (middlewares.some(mayBeIt)) return provider ? undefined : `${name}@${PROVIDER}`;
  const placed = middlewares.filter(({ namespace }) => namespace !== undefined);
  const namesake = placed.find((each) => `-${name}`.endsWith(`-${each.name ?? ''}`));
  const meant = didYouMean(name, placed.map(fullName), 'object') ?? (namesake && fullName(namesake));
  return meant && `${meant}@${PROVIDER}`;
}

const using = (entry: string): ExampleFiles => ({
  'web/ingress.yaml': ingress('web', 'shop.example.com').replace(
    'spec:',
    `  annotations:\n    ${ANNOTATION}: ${entry}\nspec:`,
  ),
});

export default defineRule({
  id: 'kubernetes/traefik-middleware',
  on: scopes,
  severity: 'warning',
  summary: 'An Ingress names a Middleware of Traefik as `namespace-name@kubernetescrd`.',
  example: {
    given: {
      ...APPLIED,
      'web/middleware.yaml': objectText('traefik.io/v1alpha1', 'Middleware', 'compress', 'spec: { compress: {} }\n'),
    },
    wrong: using('compress@kubernetescrd'),
    right: using('shop-compress@kubernetescrd'),
  },
  check({ objects, repository }, report) {
    const lists = objects.flatMap(listsIn);
    const middlewares = lists.length > 0 ? repository.objects.filter(({ kind }) => kind === 'Middleware') : [];
    for (const at of lists)
      for (const entry of at.value.split(',').map((each) => each.trim())) {
        const meant = isStandIn(entry.replace('@', '-')) ? undefined : meantBy(entry, middlewares);
        if (meant === undefined) continue;
        report({
          at,
          message: `Traefik has no middleware ${quote(entry)}; did you mean ${quote(meant)}?`,
          help: 'Unless something outside the repository makes it, Traefik logs that the middleware "does not exist", and answers with 404.',
          identity: entry,
        });
      }
  },
});
