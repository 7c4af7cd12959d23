import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { holdsUnknown } from '../../../core/unknowns.js';
import { itemsAt, stringAt, valueAt, type StringValue, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { globOf } from '../../gitops/glob.js';
import { normalUrl } from '../../gitops/own-source.js';
import type { Manifest } from '../../manifest.js';
import { declaredArgoObjects, isProject } from '../declared.js';
import { applicationWith } from '../examples.js';
import { argoDeliveries, argoTargets } from '../tree.js';

const PROJECT = `apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: default
  namespace: argocd
spec:
  sourceRepos: [https://charts.example.com]
  destinations:
    - { name: in-cluster, namespace: "*" }
`;
const chartFrom = (url: string): string =>
  applicationWith('shop', 'source:', `  repoURL: ${url}`, '  chart: shop', '  targetRevision: 1.4.0');

/** As they are applied, and as they are written for those that are applied by hand. */
const projects = defineQuery('AppProjects', (db) =>
  [...db.get(argoTargets).flatMap(({ objects }) => objects), ...db.get(declaredArgoObjects)].filter(isProject),
);

/** A pattern that we cannot judge, such as a denial, allows anything. */
function allows(pattern: Value | undefined, text: string): boolean {
  if (pattern?.kind !== 'string') return pattern?.kind === 'unknown';
  return pattern.value.startsWith('!') || (globOf(pattern.value, 'anywhere')?.(text) ?? pattern.value !== '');
}

function allowsRepository({ root }: Manifest, url: StringValue): boolean {
  const patterns = valueAt(root, 'spec', 'sourceRepos');
  const normal = (pattern: Value): Value =>
    pattern.kind === 'string' && pattern.value !== '*' ? { ...pattern, value: normalUrl(pattern.value) } : pattern;
  return (
    !patterns ||
    holdsUnknown(patterns) ||
    itemsAt(patterns).some((pattern) => allows(pattern, url.value) || allows(normal(pattern), normalUrl(url.value)))
  );
}

/** A cluster goes by its name or its address, so one that is given the other way may be the same. */
function allowsDestination({ root }: Manifest, destination: Value | undefined): boolean {
  const allowed = valueAt(root, 'spec', 'destinations');
  const fits = (item: Value, key: string): boolean => {
    const [pattern, text] = [valueAt(item, key), stringAt(destination, key)?.value];
    return !pattern || !text || allows(pattern, text);
  };
  const fitsCluster = (item: Value): boolean => fits(item, 'server') && fits(item, 'name');
  const isNamedBothWays = (item: Value): boolean =>
    valueAt(item, 'server') !== undefined && valueAt(item, 'name') !== undefined;
  return (
    !allowed ||
    holdsUnknown(allowed) ||
    itemsAt(allowed).some((item) => fits(item, 'namespace') && (fitsCluster(item) || isNamedBothWays(item)))
  );
}

export default defineRule({
  id: 'argo/project',
  on: argoDeliveries,
  severity: 'error',
  summary: "An Application's project allows its repositories and its destination.",
  example: {
    given: { 'project.yaml': PROJECT },
    wrong: { 'shop.yaml': chartFrom('https://charts.example.org') },
    right: { 'shop.yaml': chartFrom('https://charts.example.com') },
  },
  check({ db, owner, contents }, report) {
    const name = stringAt(owner.root, 'spec', 'project');
    if (!name) return;
    const named = db.get(projects).filter((project) => project.name === name.value);
    const [project] = named;
    if (!project) {
      const meant = didYouMean(
        name.value,
        ['default', ...db.get(projects).flatMap((each) => each.name ?? [])],
        'host-or-group',
      );
      if (meant === undefined) return;
      report({
        at: name,
        severity: 'warning',
        message: `There is no AppProject ${quote(name.value)}; did you mean ${quote(meant)}?`,
        help: 'Argo CD would refuse it with "Application referencing project which does not exist".',
        fix: replaceWithin(name, name.value, meant, 'unsafe'),
        identity: name.value,
      });
      return;
    }
    const refuse = (at: Value, what: string, list: string, symptom: string): void => {
      report({
        at,
        message: `The AppProject ${quote(name.value)} does not allow ${what}`,
        help: `Argo CD would refuse the Application with "${symptom}". Add it to the project's "${list}", unless a global project or a project's own repository allows it.`,
        related: [{ at: valueAt(project.root, 'spec', list) ?? project, message: 'What the project allows' }],
        identity: `${owner.name ?? ''} ${list}`,
      });
    };
    for (const url of contents.flatMap(({ source }) => stringAt(source, 'repoURL') ?? []))
      if (!named.some((each) => allowsRepository(each, url)))
        refuse(url, 'this repository', 'sourceRepos', 'is not permitted in project');
    const destination = valueAt(owner.root, 'spec', 'destination');
    if (destination && !named.some((each) => allowsDestination(each, destination)))
      refuse(
        valueAt(destination, 'namespace') ?? destination,
        'this destination',
        'destinations',
        'do not match any of the allowed destinations',
      );
  },
});
