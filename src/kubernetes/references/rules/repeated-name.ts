import { groupBy } from '../../../core/collections.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import type { Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { APPLIED, deployment } from '../../object-examples.js';
import { containersOf, titleOf } from '../../objects.js';
import { valuesAt } from '../paths.js';
import { wellFormedObjects, type WellFormedObject } from '../well-formed-objects.js';

const VARIABLE = 'environment variable';
const IN_CONTAINER = [
  ['port', 'ports * name'],
  ['mount path', 'volumeMounts * mountPath'],
  [VARIABLE, 'env * name'],
] as const;

/** The lists in which each name must differ. */
function nameListsOf({ object, template }: WellFormedObject): (readonly [what: string, names: Value[]])[] {
  const containers = containersOf(template);
  return [
    ['container', containers.flatMap((container) => valuesAt(container, 'name'))],
    ['volume', valuesAt(template, 'spec volumes * name')],
    ['port', object.kind === 'Service' ? valuesAt(object.root, 'spec ports * name') : []],
    ...containers.flatMap((container) =>
      IN_CONTAINER.map(([what, path]) => [what, valuesAt(container, path)] as const),
    ),
  ];
}

const ports = (second: string): ExampleFiles =>
  deployment(['ports:', '  - name: http', '    containerPort: 80', `  - name: ${second}`, '    containerPort: 9090']);

export default defineRule({
  id: 'kubernetes/repeated-name',
  on: wellFormedObjects,
  severity: 'error',
  summary:
    'The containers, volumes, ports, mount paths and environment variables of an object each have their own name.',
  example: { given: APPLIED, wrong: ports('http'), right: ports('metrics') },
  check(subject, report) {
    for (const [what, names] of nameListsOf(subject))
      for (const [name, [first, at]] of groupBy(names, (each) =>
        each.kind === 'string' && each.value ? each.value : undefined,
      )) {
        if (!at) continue;
        report({
          at,
          severity: what === VARIABLE ? 'warning' : subject.severity,
          message: `${titleOf(subject.object)} has the ${what} ${quote(name)} twice`,
          help:
            what === VARIABLE
              ? 'The last one silently wins, and server-side apply may refuse the object with "duplicate entries for key". Remove one.'
              : 'The API server refuses it with "Duplicate value" or "must be unique". Rename or remove one.',
          related: [{ at: first, message: 'The first one' }],
          identity: `${what} ${name}`,
        });
      }
  },
});
