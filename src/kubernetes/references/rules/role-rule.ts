import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { holdsUnknown } from '../../../core/unknowns.js';
import { itemsAt, valueAt, type StringValue, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { isKind } from '../../gitops/objects.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { objectSets } from '../../object-sets.js';
import { isStandIn } from '../../shapes/formats.js';

type Fault = Pick<Diagnostic, 'message'> & { readonly at: StringValue; readonly remedy: string };

const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection'];
/** kubectl's commands that are taken for verbs, and the subresource that each one needs. */
const SUBRESOURCES = new Map([
  ['exec', 'pods/exec'],
  ['connect', 'pods/exec'],
  ['attach', 'pods/attach'],
  ['logs', 'pods/log'],
  ['port-forward', 'pods/portforward'],
]);
const RESOURCES = {
  '': 'pods pods/log pods/exec services endpoints secrets configmaps namespaces nodes serviceaccounts persistentvolumes persistentvolumeclaims',
  apps: 'deployments deployments/scale statefulsets statefulsets/scale daemonsets replicasets',
  batch: 'jobs cronjobs',
  'networking.k8s.io': 'ingresses ingressclasses networkpolicies',
};
const GROUP_OF = new Map(
  Object.entries(RESOURCES).flatMap(([group, names]) => names.split(' ').map((name) => [name, group] as const)),
);
/** The groups above, also with a version or under the name that the documentation gives the empty one. */
const BUILT_IN_GROUP = /^(?:|core|v1|(?:apps|batch|networking\.k8s\.io)(?:\/v1)?)$/;

const wordsAt = (rule: Value, key: string): StringValue[] =>
  itemsAt(rule, key).filter((word) => word.kind === 'string');
const lists = (rule: Value, key: string, word: string): boolean =>
  wordsAt(rule, key).some(({ value }) => value === word || value === '*');
const grants = (rules: readonly Value[], resource: string): boolean =>
  rules.some((rule) => lists(rule, 'resources', resource) && lists(rule, 'apiGroups', GROUP_OF.get(resource) ?? ''));

function verbFaults(rule: Value, rules: readonly Value[]): Fault[] {
  return wordsAt(rule, 'verbs').flatMap((at) => {
    const message = `${quote(at.value)} is not a verb that Kubernetes asks for`;
    const subresource = lists(rule, 'resources', 'pods') ? SUBRESOURCES.get(at.value) : undefined;
    if (subresource && !grants(rules, subresource))
      return { at, message, remedy: `Grant the resource "${subresource}".` };
    const meant = didYouMean(at.value, VERBS, 1);
    return meant && !lists(rule, 'verbs', meant) ? { at, message, remedy: `Did you mean ${quote(meant)}?` } : [];
  });
}

/** Another group may have a resource of any name. */
function resourceFaults(rule: Value, rules: readonly Value[]): Fault[] {
  const groups = wordsAt(rule, 'apiGroups');
  if (groups.length === 0 || !groups.every(({ value }) => BUILT_IN_GROUP.test(value))) return [];
  return wordsAt(rule, 'resources').flatMap((at) => {
    const meant = didYouMean(at.value, GROUP_OF.keys(), 1);
    const group = GROUP_OF.get(meant ?? at.value);
    if (group === undefined || isStandIn(at.value) || grants(rules, meant ?? at.value)) return [];
    return meant
      ? { at, message: `There is no resource ${quote(at.value)}`, remedy: `Did you mean ${quote(meant)}?` }
      : {
          at,
          message: `${quote(at.value)} is in none of this rule's API groups`,
          remedy: `Grant it under the group "${group}".`,
        };
  });
}

const granting = (group: string): ExampleFiles => ({
  'web/role.yaml': objectText(
    'rbac.authorization.k8s.io/v1',
    'Role',
    'restart',
    `rules:\n  - { apiGroups: ["${group}"], resources: [deployments], verbs: [get, patch] }\n`,
  ),
});

export default defineRule({
  id: 'kubernetes/role-rule',
  on: objectSets,
  severity: 'warning',
  summary: "A role's verbs, resources and API groups exist, and fit together.",
  example: { given: APPLIED, wrong: granting(''), right: granting('apps') },
  check({ objects }, report) {
    for (const role of objects.filter((each) => isKind(each, 'rbac.authorization.k8s.io', 'Role', 'ClusterRole'))) {
      const rules = holdsUnknown(valueAt(role.root, 'rules')) ? [] : itemsAt(role.root, 'rules');
      for (const rule of rules) {
        const [fault] = [...verbFaults(rule, rules), ...resourceFaults(rule, rules)];
        if (!fault) continue;
        report({
          at: fault.at,
          message: fault.message,
          help: `Kubernetes accepts any word in a role, so this silently grants nothing, and requests are "forbidden". ${fault.remedy}`,
          identity: `${role.name ?? ''} ${fault.at.value}`,
        });
      }
    }
  },
});
