import { isDnsName } from '../../../core/names.js';
import { defineRule } from '../../../core/rule.js';
import { itemsAt, stringAt, type StringValue } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import type { Manifest } from '../../manifest.js';
import { APPLIED, service } from '../../object-examples.js';
import { containersOf, podTemplateOf } from '../../objects.js';
import { doubtfulSeverityIn } from '../../object-sets.js';
import { shapedObjects } from '../faults.js';
import { isStandIn } from '../formats.js';

interface Form {
  accepts(name: string): boolean;
  readonly words: string;
}

const label = (longest: number): Form => ({
  accepts: (name) => name.length <= longest && !name.includes('.') && isDnsName(name),
  words: `at most ${longest} lower-case letters, digits and "-"`,
});
const LABEL = label(63);
const SUBDOMAIN: Form = { accepts: isDnsName, words: 'lower-case letters, digits, "-" and "."' };

/** The built-in kinds that restrict their names. Others, such as roles, take nearly any. */
const FORMS = new Map<string, Form>([
  ['Service', LABEL],
  ['Namespace', LABEL],
  ['CronJob', { accepts: (name) => name.length <= 52 && isDnsName(name), words: `at most 52 ${SUBDOMAIN.words}` }],
  ...'Pod Deployment StatefulSet DaemonSet Job Secret ServiceAccount PersistentVolume Ingress NetworkPolicy StorageClass PersistentVolumeClaim'
    .split(' ')
    .map((kind): [string, Form] => [kind, SUBDOMAIN]),
]);

/** Groups that need not be served from CRDs, whose names are all DNS names. */
const OWN_NAMING = /^[^.]*$|(?:k8s|openshift|projectcalico|cattle)\.(?:io|org)\//;

type Name = readonly [what: string, name: StringValue | undefined, form: Form | undefined];

function namesIn(object: Manifest, isBuiltIn: boolean): Name[] {
  const { kind, root } = object;
  const template = podTemplateOf(object);
  const containers = containersOf(template);
  const servicePorts = isBuiltIn && kind === 'Service' ? itemsAt(root, 'spec', 'ports') : [];
  return [
    [kind, stringAt(root, 'metadata', 'name'), isBuiltIn ? FORMS.get(kind) : SUBDOMAIN],
    ['namespace', stringAt(root, 'metadata', 'namespace'), LABEL],
    ...containers.map((each): Name => ['container', stringAt(each, 'name'), LABEL]),
    ...itemsAt(template, 'spec', 'volumes').map((each): Name => ['volume', stringAt(each, 'name'), LABEL]),
    ...containers
      .flatMap((each) => itemsAt(each, 'ports'))
      .map((each): Name => ['port', stringAt(each, 'name'), label(15)]),
    ...servicePorts.map((each): Name => ['port', stringAt(each, 'name'), LABEL]),
  ];
}

export default defineRule({
  id: 'kubernetes/object-name',
  on: shapedObjects,
  severity: 'error',
  summary: 'The names of objects, containers, volumes and ports are ones that Kubernetes accepts.',
  example: { given: APPLIED, wrong: service('web', '80', 'web_shop'), right: service('web', '80', 'web-shop') },
  check({ object, source, set }, report) {
    const isGuess = source === undefined;
    if (object.kind === 'ConfigMap' || (isGuess && (!set.isApplied || OWN_NAMING.test(object.apiVersion)))) return;
    for (const [what, at, form] of namesIn(object, source === 'Kubernetes')) {
      if (!at?.value || !form || form.accepts(at.value) || isStandIn(at.value)) continue;
      report({
        at,
        severity: set.isApplied && !isGuess ? 'error' : doubtfulSeverityIn(set),
        message: `${quote(at.value)} is not a valid ${what} name`,
        help: `The API server refuses the object with "Invalid value". Use ${form.words}, with a letter or digit at each end.`,
        identity: `${what} ${at.value}`,
      });
    }
  },
});
