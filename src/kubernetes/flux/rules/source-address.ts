import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt, valueAt } from '../../../core/value.js';
import type { Manifest } from '../../manifest.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { doubtfulSeverityIn, objectSets } from '../../object-sets.js';
import { titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';

interface Fault {
  readonly kind: string;
  readonly form: RegExp;
  readonly when?: (source: Manifest) => boolean;
  readonly fault: string;
  readonly remedy: string;
}

const AS_URL = 'Write it with a scheme, and a slash after the host: "ssh://git@example.com/owner/name".';

const FAULTS: readonly Fault[] = [
  {
    kind: 'GitRepository',
    form: /^(?:ssh|https?):\/\/(?:[^/@]*@)?[\w.-]+:\d*[A-Za-z~_][^/@]*(?:\/[^@]*)?$/,
    fault: 'has a colon before its path, where a port belongs',
    remedy: AS_URL,
  },
  {
    kind: 'GitRepository',
    form: /^[\w.-]+@[\w.-]+:/,
    fault: 'is in the short form of scp, which Flux does not accept',
    remedy: AS_URL,
  },
  {
    kind: 'HelmRepository',
    form: /^oci:\/\//,
    when: ({ root }) => !valueAt(root, 'spec', 'type'),
    fault: 'is a registry\'s, but its "type" is not "oci"',
    remedy: 'Add "type: oci".',
  },
  {
    kind: 'HelmRepository',
    form: /^https?:\/\//,
    when: ({ root }) => stringAt(root, 'spec', 'type')?.value === 'oci',
    fault: 'does not start with "oci://", though its "type" is "oci"',
    remedy: 'Correct the address, or remove "type".',
  },
  {
    kind: 'HelmRepository',
    form: /^[\w-]+\.[\w.-]+(?:\/|$)/,
    fault: 'has no scheme',
    remedy: 'Start it with "https://" or "oci://".',
  },
  {
    kind: 'OCIRepository',
    form: /^(?:https?:\/\/|[\w-]+\.[\w.-]+\/)/,
    fault: 'does not start with "oci://"',
    remedy: 'Start it so.',
  },
  {
    kind: 'OCIRepository',
    form: /^oci:\/\/[^/]+\/.*:[\w.-]+$/,
    fault: 'ends in a tag',
    remedy: 'Move the tag to "ref".',
  },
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
  summary: "A source's address is a URL of the form that its kind takes.",
  example: {
    given: APPLIED,
    wrong: sourceAt('ssh://git@example.com:shop/web'),
    right: sourceAt('ssh://git@example.com/shop/web'),
  },
  check(set, report) {
    for (const object of set.objects) {
      const isSource = object.apiVersion.startsWith('source.toolkit.fluxcd.io/');
      const at = isSource ? stringAt(object.root, 'spec', 'url') : undefined;
      const found =
        at &&
        FAULTS.find(({ kind, form, when }) => kind === object.kind && form.test(at.value) && when?.(object) !== false);
      if (!found || isStandIn(at.value)) continue;
      report({
        at,
        severity: doubtfulSeverityIn(set),
        message: `The address of ${titleOf(object)} ${found.fault}`,
        help: `Flux cannot fetch from it. ${found.remedy}`,
        identity: object.name ?? '',
      });
    }
  },
});
