import { spanOf } from '../../core/diagnostic.js';
import { SourceFile } from '../../core/source-file.js';
import { problems } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { openWhole } from '../../repo/documents.js';
import { listScanned, listSkipped } from '../../repo/listing.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { inventories, rejectedInventories } from '../discovery/registry.js';
import { sealOf } from '../reading/opening.js';
import { unjudgedWork } from '../rendering/model.js';
import { isRenderedInFull } from '../rendering/sources.js';
import { detailsOf } from '../resolved.js';
import { deliveredYaml, problemsOfDelivered } from './delivered-yaml.js';
import { isInventoryVariablesPath, isYamlPath } from './files.js';
import { ownPlaybooks, ownPlays, retiredPlaybooks, runFiles, type RunFile, type RunFileKind } from './run-files.js';

const LISTED_AS: Record<RunFileKind, string> = {
  playbook: 'Ansible playbook',
  tasks: 'Ansible tasks',
  handlers: 'Ansible handlers',
  variables: 'Ansible variables',
  meta: 'Ansible role metadata',
  'argument specs': 'Ansible argument specs',
  requirements: 'Ansible requirements',
  template: 'template',
  copied: 'file that a task copies',
};

function readOne(db: Db, { file: opening, kind }: RunFile, isSurelyRead: boolean): void {
  const seal = sealOf(opening);
  if (seal !== undefined) {
    listSkipped(db, opening.path, seal);
    return;
  }
  if (kind === 'copied' && !(isYamlPath(opening.path) && db.open(opening.path) instanceof SourceFile)) return;
  // Rendering says whether it could check such a template.
  if (kind === 'template' && isRenderedInFull(db, opening)) return;
  listScanned(db, opening.path, LISTED_AS[kind]);
  const file = kind === 'template' || kind === 'copied' ? undefined : openWhole(db, opening);
  for (const problem of file ? parseYaml(file, 'ansible').problems : [])
    db.note(problems, isSurelyRead ? problem : { ...problem, severity: 'warning' });
}

/** Lists the files of runs, and notes their syntax errors. Those in a file that nothing is seen to read are warnings. */
export const readRunFiles = defineQuery('syntax of the files of runs', (db) => {
  const all = [...db.get(inventories), ...db.get(rejectedInventories)];
  const refused = all.flatMap((each) => detailsOf(each).notes.problems.map(({ at }) => spanOf(at).file.path));
  const claimed = new Set([...all.flatMap(({ files }) => [...files]), ...refused]);
  const mayHaveMoreGroups = all.length === 0 || all.some(({ hostsKnown }) => !hostsKnown);
  for (const each of db.get(runFiles)) {
    const { path } = each.file;
    if (claimed.has(path)) continue;
    // A valid file for a group without hosts stays listed as skipped, which says why its values do not count.
    const isIdle = !mayHaveMoreGroups && !each.reached && isInventoryVariablesPath(path);
    if (isIdle && parseYaml(each.file, 'ansible').problems.length === 0) continue;
    const isEntry = each.kind === 'requirements' || (mayHaveMoreGroups && isInventoryVariablesPath(path));
    readOne(db, each, each.reached || isEntry);
  }
  for (const file of db.get(retiredPlaybooks))
    if (!db.get(ownPlaybooks).includes(file))
      listSkipped(db, file.path, 'it looks retired; name it as a path to check it');
  for (const problem of db.get(deliveredYaml).flatMap(problemsOfDelivered)) db.note(problems, problem);
  for (const { hosts, run } of db.get(ownPlays)) {
    const limit = run.limitReached;
    if (limit) db.note(unjudgedWork, () => [{ at: hosts, what: 'the further tasks of this play', limit }]);
  }
});
