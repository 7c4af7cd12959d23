import { childOf, isWithin } from '../../../core/paths.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { entryAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { findFiles } from '../../../repo/documents.js';
import { defineQuery } from '../../../workspace/query.js';
import { installs } from '../install.js';

const OWN_KEYS = [
  'kubeProxyReplacement',
  'k8sServiceHost',
  'k8sServicePort',
  'ipam',
  'hubble',
  'l2announcements',
  'routingMode',
  'bgpControlPlane',
  'ipv4NativeRoutingCIDR',
];

const strayKeys = defineQuery("Cilium's keys at the root of a wrapper", (db) =>
  db.get(installs).flatMap(({ wrapper }) => {
    if (!wrapper) return [];
    const templates = childOf(wrapper.folder, 'templates');
    const isRead = (name: string): boolean =>
      findFiles(db, ({ path, text }) => isWithin(path, templates) && text.includes(`.${name}`)).length > 0;
    return OWN_KEYS.flatMap((name) => {
      const entry = entryAt(wrapper.values, name);
      return entry && !entry.anchored && !isRead(name) ? { name, at: entry.key } : [];
    });
  }),
);

const valuesOf = (text: string): ExampleFiles => ({ 'cilium/values.yaml': text });

export default defineRule({
  id: 'cilium/misplaced-values',
  on: strayKeys,
  severity: 'warning',
  summary: "In a chart that wraps Cilium, Cilium's values are under the dependency's name.",
  example: {
    given: {
      'cilium/Chart.yaml':
        'apiVersion: v2\nname: network\nversion: 1.0.0\ndependencies:\n  - name: cilium\n    version: 1.18.2\n',
      'network.yaml':
        'apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  name: network\nspec:\n  project: default\n  destination: { name: in-cluster }\n  source:\n    repoURL: https://git.example.com/home.git\n    path: cilium\n',
    },
    wrong: valuesOf('kubeProxyReplacement: true\n'),
    right: valuesOf('cilium:\n  kubeProxyReplacement: true\n'),
  },
  check({ name, at }, report) {
    report({
      at,
      message: `${quote(name)} is at the top level of the wrapping chart, where Cilium does not see it`,
      help: 'Helm gives a dependency only the values under its name. Move it there.',
      identity: name,
    });
  },
});
