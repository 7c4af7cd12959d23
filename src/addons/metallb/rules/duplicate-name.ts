import { groupBy } from '../../../core/collections.js';
import { ancestorsOf, childOf, folderOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { pathsOf } from '../../../formats/shell/index.js';
import { invocationsOf, valuesOf } from '../../../repo/commands.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { poolWith, resourceWith } from '../examples.js';
import { sites } from '../resources.js';

/** Elsewhere, the files of a folder may be alternatives. */
function isAppliedWhole(db: Db, path: string): boolean {
  return (
    ancestorsOf(path).some((folder) => db.kind(childOf(folder, 'fleet.yaml')) === 'file') ||
    invocationsOf(db, ['kubectl']).some(({ argv, cwd }) =>
      valuesOf(argv, '-f', '--filename').some((word) => pathsOf(word, cwd).includes(folderOf(path))),
    )
  );
}

const namesakes = defineQuery('MetalLB resources of one name', (db) =>
  db.get(sites).flatMap(({ resources }) => {
    const named = resources.filter(
      ({ name, isPatch, targets }) => name !== undefined && !isPatch && targets.length === 0,
    );
    return [
      ...groupBy(named, ({ kind, namespace = '', name = '' }) => `${kind} ${namespace} ${name}`).values(),
    ].flatMap(([first, ...others]) =>
      others
        .filter(({ at }) => at.file.path !== first.at.file.path && isAppliedWhole(db, at.file.path))
        .map((second) => ({ first, second })),
    );
  }),
);

export default defineRule({
  id: 'metallb/duplicate-name',
  on: namesakes,
  severity: 'warning',
  summary: 'In a folder that is applied as a whole, no two files give MetalLB resources of one kind the same name.',
  example: {
    given: {
      'install.sh': 'kubectl apply -f metallb\n',
      'metallb/l2.yaml': resourceWith('L2Advertisement', 'all', []),
      'metallb/office.yaml': poolWith('office', '192.168.10.224/28'),
    },
    wrong: { 'metallb/workshop.yaml': poolWith('office', '192.168.20.224/28') },
    right: { 'metallb/workshop.yaml': poolWith('workshop', '192.168.20.224/28') },
  },
  check({ first, second: { at, kind, name = '' } }, report) {
    report({
      at,
      message: `Another file of this folder has the ${kind} ${quote(name)} too`,
      help: 'Both are applied, so one silently replaces the other, or the whole bundle is refused. Rename one of the two.',
      related: [{ at: first, message: 'The other one' }],
      identity: `${kind} ${name}`,
    });
  },
});
