import { SourceFile } from '../../core/source-file.js';
import { hasTemplate } from '../../formats/jinja/index.js';
import { problems, type Problem } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { openWhole } from '../../repo/documents.js';
import { listScanned, listSkipped } from '../../repo/listing.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { inventories, rejectedInventories } from '../discovery/registry.js';
import { sealOf } from '../reading/opening.js';
import { isInventoryVariablesPath, isYamlPath } from './files.js';
import { runFiles, type RunFile, type RunFileKind } from './run-files.js';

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

const COPIED_HELP = 'Ansible copies this file as it is, so the program that reads it on the host would fail.';

/** The program on the host may fill in templates, or know tags of its own. */
function copiedProblems(file: SourceFile): Problem[] {
  if (hasTemplate(file.text) || /(?:^|\s)![A-Za-z!]|\$\{|<%/.test(file.text)) return [];
  const isYamlToSome = parseYaml(file, 'ansible').problems.length === 0;
  return (isYamlToSome ? [] : parseYaml(file, 'go').problems)
    .filter(({ kind }) => kind === 'yaml')
    .map((problem) => ({ ...problem, help: COPIED_HELP, severity: 'warning' }));
}

function readOne(db: Db, { file: opening, kind }: RunFile, isSurelyRead: boolean): void {
  const seal = sealOf(opening);
  if (seal !== undefined) {
    listSkipped(db, opening.path, seal);
    return;
  }
  if (kind === 'copied' && !(isYamlPath(opening.path) && db.open(opening.path) instanceof SourceFile)) return;
  listScanned(db, opening.path, LISTED_AS[kind]);
  const file = kind === 'template' ? undefined : openWhole(db, opening);
  if (!file) return;
  for (const problem of kind === 'copied' ? copiedProblems(file) : parseYaml(file, 'ansible').problems)
    db.note(problems, isSurelyRead ? problem : { ...problem, severity: 'warning' });
}

/** Lists the files of runs, and notes their syntax errors. Those in a file that nothing is seen to read are warnings. */
export const readRunFiles = defineQuery('syntax of the files of runs', (db) => {
  const all = [...db.get(inventories), ...db.get(rejectedInventories)];
  const claimed = new Set(all.flatMap(({ files }) => [...files]));
  const mayHaveMoreGroups = all.length === 0 || all.some(({ hostsKnown }) => !hostsKnown);
  for (const each of db.get(runFiles)) {
    const { path } = each.file;
    if (claimed.has(path)) continue;
    const isEntry = each.kind === 'requirements' || (mayHaveMoreGroups && isInventoryVariablesPath(path));
    readOne(db, each, each.reached || isEntry);
  }
});
