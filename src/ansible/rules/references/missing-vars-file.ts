import { posix } from 'node:path';
import { ancestorsOf, childOf, folderOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { fileInventories } from '../../discovery/registry.js';
import { ansibleRelease, shareBefore } from '../../release/index.js';
import { ownPlays } from '../../playbooks/run-files.js';
import { changing } from '../example.js';
import { absentFile, type Missing } from './absent-file.js';
import { isMadeLater, mayBeMadeByTool } from './made-later.js';
import { evidenceOnFile } from './meant-file.js';
import { readLostWith } from './lost-variables.js';

const SECRET = /secret|vault|passw|credential|private|local|override|custom/i;

const missingVarsFiles = defineQuery('missing vars_files', (db) =>
  db
    .get(ownPlays)
    .flatMap((play) =>
      play.varsFiles.flatMap((reference) => (reference.state === 'missing' ? [{ db, play, reference }] : [])),
    ),
);

/** The right path, where the name would be right from a folder above the playbook. */
function fromAnotherFolder({ at, name }: Missing, elsewhere: string | undefined): string | undefined {
  const bare = name.replace(/^(?:\.+\/)+/, '');
  const isAbove = ancestorsOf(at.file.path).some((folder) => childOf(folder, bare) === elsewhere);
  return isAbove ? posix.relative(`/${folderOf(at.file.path)}`, `/${elsewhere ?? ''}`) : undefined;
}

function isForAllHosts(db: Db, path: string): boolean {
  const all = db.get(fileInventories);
  return /(?:^|\/)group_vars\/all\b/.test(path) && all.length > 0 && all.every(({ files }) => files.has(path));
}

const loading = (name: string): string =>
  `- hosts: web\n  vars_files:\n    - ${name}\n  tasks:\n    - debug: { msg: "{{ greeting | default('hello') }}" }\n`;

export default defineRule({
  id: 'ansible/missing-vars-file',
  on: missingVarsFiles,
  severity: 'warning',
  summary: "Each of a play's vars_files exists.",
  example: changing('site.yml', loading('vars/setings.yml'), loading('vars/settings.yml'), {
    'vars/settings.yml': 'greeting: hi\n',
  }),
  check({ db, play, reference }, report) {
    const { name, searched, at } = reference;
    const found = evidenceOnFile(db, name, searched, at.file.path);
    const evidence = { ...found, meant: found.meant ?? fromAnotherFolder(reference, found.elsewhere) };
    const hasEvidence = evidence.isRemoved || evidence.meant !== undefined;
    if (isMadeLater(db, reference) || (!hasEvidence && (SECRET.test(name) || mayBeMadeByTool(db, reference)))) return;
    const isFatal = shareBefore(ansibleRelease(db, at.file.path), '2.15') === 'all';
    const lost = readLostWith(db, play, reference, evidence.meant);
    const symptom = isFatal
      ? 'Ansible would stop with "vars file was not found".'
      : 'Ansible silently skips it, so its variables are undefined or keep other values; releases up to 2.14 stop with "vars file was not found".';
    const isLoadedAnyway = found.elsewhere !== undefined && isForAllHosts(db, found.elsewhere) && !evidence.isRemoved;
    const mildest = isLoadedAnyway && !isFatal ? 'notice' : 'warning';
    report({
      ...absentFile(reference, evidence, 'variables file', symptom),
      severity: (isFatal || lost) && !mayBeMadeByTool(db, reference) ? 'error' : mildest,
      related: lost && [{ at: lost.at, message: 'this variable comes only from that file' }],
    });
  },
});
