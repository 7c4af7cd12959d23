import { ancestorsOf, childOf, folderOf, nameOf } from '../core/paths.js';
import { pathsOf } from '../formats/shell/index.js';
import { commandsFrom, valuesOf } from '../repo/commands.js';
import { filesWithRole } from '../repo/files.js';
import { defineQuery, type Db } from '../workspace/query.js';

/** K3s and RKE2 apply all that lies in this folder. */
const AUTO_DEPLOYED = /(?:^|\/)server\/manifests\//;
const APPLYING_TASK = /^[ -]*(?:kubernetes\.core\.|community\.kubernetes\.)?k8s:|server\/manifests/m;
const TASK_SOURCE = /^ +src: .*?([\w.-]+\.ya?ml)["']? *$/gm;

function givenToKubectl(db: Db): Set<string> {
  const commands = commandsFrom(db, 'kubectl').filter(({ argv }) =>
    argv.some(({ text }) => text === 'apply' || text === 'create'),
  );
  return new Set(
    commands.flatMap(({ argv, cwd }) =>
      valuesOf(argv, '-f', '--filename').flatMap((word) => pathsOf(word, cwd).find((path) => db.kind(path)) ?? []),
    ),
  );
}

/** A task's path is mostly built from variables, so a file counts if it alone has that name. */
function namedByTasks(db: Db): Set<string> {
  const names = filesWithRole(db, 'yaml')
    .filter(({ text }) => text.includes('src: ') && APPLYING_TASK.test(text))
    .flatMap(({ text }) => [...text.matchAll(TASK_SOURCE)].map(([, name]) => name));
  return new Set(
    [...new Set(names)].flatMap((name) => {
      const paths = db.files.filter((path) => nameOf(path) === name);
      return paths.length === 1 ? paths : [];
    }),
  );
}

/** Whether a file goes to a cluster as it stands, without Kustomize, Flux or Argo CD. */
export const isAppliedDirectly = defineQuery('files that are applied directly', (db) => {
  const named = new Set([...givenToKubectl(db), ...namedByTasks(db)]);
  const isInFleetBundle = (path: string): boolean =>
    !path.includes('/overlays/') && ancestorsOf(path).some((folder) => db.kind(childOf(folder, 'fleet.yaml')));
  return (path: string): boolean =>
    named.has(path) || named.has(folderOf(path)) || AUTO_DEPLOYED.test(path) || isInFleetBundle(path);
});
