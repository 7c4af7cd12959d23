import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { APPLIED, deployment } from '../../object-examples.js';
import { containersOf, titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';
import { valuesAt } from '../paths.js';
import { wellFormedObjects } from '../well-formed-objects.js';

const mounting = (name: string): ExampleFiles =>
  deployment(
    ['volumeMounts:', `  - name: ${name}`, '    mountPath: /cache'],
    ['volumes:', '  - name: cache', '    emptyDir: {}'],
  );

export default defineRule({
  id: 'kubernetes/mount-without-volume',
  on: wellFormedObjects,
  severity: 'error',
  summary: 'Each volume that a container mounts is a volume of its pod.',
  example: { given: APPLIED, wrong: mounting('tmp'), right: mounting('cache') },
  check({ object, template, severity }, report) {
    const lists = [valueAt(template, 'spec', 'volumes'), valueAt(object.root, 'spec', 'volumeClaimTemplates')];
    const given = lists
      .flatMap((list) => valuesAt(list, '*'))
      .map((each) => stringAt(each, 'name') ?? stringAt(each, 'metadata', 'name'));
    const names = given.flatMap((name) => (name && !isStandIn(name.value) ? name.value : []));
    // A webhook may add volumes to the pod.
    const isInjected = [...entriesAt(template, 'metadata', 'annotations').keys()].some((key) => key.includes('inject'));
    if (isInjected || names.length < given.length || lists.some((list) => list?.kind === 'unknown')) return;
    for (const at of containersOf(template).flatMap((container) => valuesAt(container, 'volumeMounts * name'))) {
      if (at.kind !== 'string' || names.includes(at.value) || isStandIn(at.value)) continue;
      const meant = didYouMean(at.value, names);
      report({
        at,
        severity,
        message: `${titleOf(object)} mounts ${quote(at.value)}, which is not one of its volumes`,
        help: `The API server refuses it with "volumeMounts.name: Not found". ${meant === undefined ? 'Add it under "volumes", or remove the mount.' : `Did you mean ${quote(meant)}?`}`,
        fix: meant === undefined ? undefined : replaceWithin(at, at.value, meant, 'unsafe'),
        identity: at.value,
      });
    }
  },
});
