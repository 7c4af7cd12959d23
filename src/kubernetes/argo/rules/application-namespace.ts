import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { filesWithRole } from '../../../repo/files.js';
import { defineQuery } from '../../../workspace/query.js';
import { objectSets } from '../../object-sets.js';
import { titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';
import { declaredArgoObjects, isApplication, isApplicationSet } from '../declared.js';
import { applicationWith } from '../examples.js';

/** A cluster may have several installations, so any such namespace may be one's. */
const OF_ARGO = /argo|gitops/;
/** The settings for other namespaces. Argo CD's own manifests mention them, but give no value. */
const ANY_NAMESPACE =
  /^[^#\n]*(?:application(?:set)?\.namespaces["']?: *["']?[\w*/]|--application(?:set)?-namespaces|sourceNamespaces:\s*(?:- |\[ *[^\s\]]))/m;

/** Those outside the namespace that is named after Argo CD, where at least as many are inside it. */
const strayApplications = defineQuery("Applications outside Argo CD's namespace", (db) => {
  if (db.get(declaredArgoObjects).length === 0) return [];
  const all = db
    .get(objectSets)
    .flatMap(({ objects }) => objects.filter((object) => isApplication(object) || isApplicationSet(object)))
    .flatMap((object) => {
      const at = stringAt(object.root, 'metadata', 'namespace');
      return at?.value && !isStandIn(at.value) ? { object, at } : [];
    });
  const inside = all.filter(({ at }) => OF_ARGO.test(at.value));
  const outside = all.filter(({ at }) => !OF_ARGO.test(at.value));
  const home = inside[0]?.at.value;
  if (home === undefined || outside.length === 0 || outside.length > inside.length) return [];
  if (filesWithRole(db, 'automation').some(({ text }) => ANY_NAMESPACE.test(text))) return [];
  return outside.map((stray) => ({ ...stray, home }));
});

const application = (name: string, namespace: string): ExampleFiles => ({
  [`${name}.yaml`]: applicationWith(
    name,
    `source: { repoURL: "https://charts.example.com", chart: ${name}, targetRevision: 1.4.0 }`,
  ).replace('namespace: argocd', `namespace: ${namespace}`),
});

export default defineRule({
  id: 'argo/application-namespace',
  on: strayApplications,
  severity: 'warning',
  summary: "An Application is in Argo CD's own namespace, unless Argo CD is told to watch others.",
  example: {
    given: application('blog', 'argocd'),
    wrong: application('shop', 'shop'),
    right: application('shop', 'argocd'),
  },
  check({ object, at, home }, report) {
    report({
      at,
      message: `${titleOf(object)} is in the namespace ${quote(at.value)}, not in Argo CD's ${quote(home)}`,
      help: 'Argo CD silently ignores it there, unless it is set up for applications in any namespace. The namespace of the workload belongs under "destination".',
      identity: object.name ?? '',
    });
  },
});
