import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { objectSets } from '../../object-sets.js';
import { titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';

const FAULTS = [
  {
    form: /^(?:ssh|https?):\/\/(?:[^/@]*@)?[\w.-]+:\d*[A-Za-z~_][^/@]*(?:\/[^@]*)?$/,
    fault: 'has a colon before its path, where a port belongs',
  },
  { form: /^[\w.-]+@[\w.-]+:/, fault: 'is in the short form of scp, which Flux does not accept' },
];

const sourceAt = (url: string): ExampleFiles => ({
  'web/source.yaml': objectText(
    'source.toolkit.fluxcd.io/v1',
    'GitRepository',
    'web',
    `spec:\n  interval: 1h\n  url: ${url}\n`,
  ),
});

export default defineRule({
  id: 'flux/source-address',
  on: objectSets,
  severity: 'warning',
  summary: "A GitRepository's address is a URL.",
  example: {
    given: APPLIED,
    wrong: sourceAt('ssh://git@example.com:shop/web'),
    right: sourceAt('ssh://git@example.com/shop/web'),
  },
  check({ objects }, report) {
    for (const object of objects) {
      const isSource = object.kind === 'GitRepository' && object.apiVersion.startsWith('source.toolkit.fluxcd.io/');
      const at = isSource ? stringAt(object.root, 'spec', 'url') : undefined;
      const found = at && FAULTS.find(({ form }) => form.test(at.value));
      if (!found || isStandIn(at.value)) continue;
      report({
        at,
        message: `The address of ${titleOf(object)} ${found.fault}`,
        help: 'Flux cannot fetch from it. Write it with a scheme, and a slash after the host: "ssh://git@example.com/owner/name".',
        identity: object.name ?? '',
      });
    }
  },
});
