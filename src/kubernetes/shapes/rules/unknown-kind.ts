import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { shapedObjects } from '../faults.js';
import { isStandIn } from '../formats.js';
import { apiGroupOf, removalOf, tableFor } from '../tables.js';

const account = (kind: string): ExampleFiles => ({ 'web/account.yaml': objectText('v1', kind, 'web') });

export default defineRule({
  id: 'kubernetes/unknown-kind',
  on: shapedObjects,
  severity: 'error',
  summary: 'A well-known kind is spelt correctly, and has an apiVersion that serves it.',
  example: { given: APPLIED, wrong: account('Serviceaccount'), right: account('ServiceAccount') },
  check({ object, source, set }, report) {
    const table = tableFor(object);
    const { apiVersion, kind, root } = object;
    if (source !== undefined || !table || !set.isApplied || removalOf(object) || isStandIn(apiVersion)) return;
    const known = [...table.kinds.keys()].map((type) => {
      const [version = '', name = ''] = type.split(' ');
      return { apiVersion: version, kind: name };
    });
    const siblings = known.filter((each) => each.apiVersion === apiVersion).map((each) => each.kind);
    const homes = known.filter((each) => each.kind === kind && !removalOf(each));
    const meantKind = homes.length === 0 ? didYouMean(kind, siblings) : undefined;
    // A version that we lack may be older or newer than our data, and a group with a domain may be anyone's.
    const isAstray = siblings.length > 0 || (!apiGroupOf(object).includes('.') && !/alpha|beta/.test(apiVersion));
    const home = isAstray && table.product === 'Kubernetes' ? homes.at(-1)?.apiVersion : undefined;
    const [field, written, meant] = meantKind ? ['kind', kind, meantKind] : ['apiVersion', apiVersion, home];
    const at = stringAt(root, field);
    if (!at || meant === undefined) return;
    report({
      at,
      message: `${quote(apiVersion)} has no kind ${quote(kind)}`,
      help: `It is refused with "no matches for kind". Did you mean "${field}: ${meant}"?`,
      fix: replaceWithin(at, written, meant, 'unsafe'),
      identity: `${apiVersion} ${kind}`,
    });
  },
});
