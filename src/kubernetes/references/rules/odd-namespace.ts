import { groupBy } from '../../../core/collections.js';
import { ancestorsOf, folderOf, nameOf } from '../../../core/paths.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { BOOTSTRAPPED, namespaceNamed, releaseWith } from '../../flux/examples.js';
import type { Manifest } from '../../manifest.js';
import { titleOf } from '../../objects.js';
import { scopes } from '../scopes.js';

const INSTALLS = /^(?:HelmRelease|Deployment|StatefulSet)$/;
/** So many others must follow their folders, for each one that does not. */
const FOLLOWERS = 8;

const SOURCE =
  'chart: { spec: { chart: app, sourceRef: { kind: GitRepository, name: flux-system, namespace: flux-system } } }';
const app = (name: string, folder: string, namespace = folder): ExampleFiles => ({
  [`clusters/prod/apps/${folder}/${name}/release.yaml`]: releaseWith(name, SOURCE).replace('flux-system', namespace),
});

export default defineRule({
  id: 'kubernetes/odd-namespace',
  on: scopes,
  severity: 'warning',
  summary: 'Where folders are named after namespaces, an application is not in the namespace of another folder.',
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/namespaces.yaml': ['home', 'media'].map(namespaceNamed).join('---\n'),
      ...Object.fromEntries('a b c d e f g h'.split(' ').flatMap((name) => Object.entries(app(name, 'home')))),
    },
    wrong: app('films', 'media', 'home'),
    right: app('films', 'media'),
  },
  check({ objects, isApplied }, report) {
    const apps = (isApplied ? objects : []).filter(
      ({ kind, namespace, root }) => INSTALLS.test(kind) && namespace && !stringAt(root, 'spec', 'targetNamespace'),
    );
    const namespaces = new Set(objects.map(({ kind, name, namespace }) => (kind === 'Namespace' ? name : namespace)));
    const foldersOf = ({ root }: Manifest): string[] => ancestorsOf(root.file.path);
    const ownFolderOf = (object: Manifest): string | undefined =>
      foldersOf(object).findLast((folder) => nameOf(folder) === object.namespace);
    const followers = groupBy(apps, (object) => {
      const own = ownFolderOf(object);
      return own === undefined ? undefined : folderOf(own);
    });
    const strays = apps.flatMap((object) => {
      const folder =
        ownFolderOf(object) === undefined
          ? foldersOf(object).find((each) => followers.has(folderOf(each)) && namespaces.has(nameOf(each)))
          : undefined;
      return folder === undefined ? [] : { object, folder };
    });
    for (const [parent, group] of groupBy(strays, ({ folder }) => folderOf(folder))) {
      const others = followers.get(parent) ?? [];
      if (others.length < group.length * FOLLOWERS) continue;
      for (const { object, folder } of group) {
        const at = stringAt(object.root, 'metadata', 'namespace');
        // System components go to kube-system from any folder.
        if (!at || at.value.endsWith('-system') || !others.some(({ namespace }) => namespace === at.value)) continue;
        report({
          at,
          message: `${titleOf(object)} is in the namespace ${quote(at.value)}, but in the folder of ${quote(nameOf(folder))}`,
          help: 'The other applications are in the namespace of their folder, so this may be left from a copy. Correct the namespace, or move the folder.',
          identity: object.name ?? '',
        });
      }
    }
  },
});
