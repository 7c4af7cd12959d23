import { groupBy } from '../../../core/collections.js';
import { folderOf, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import type { MapValue } from '../../../core/value.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { actionOf, nodesIn } from '../../playbooks/actions.js';
import { documentOf } from '../../playbooks/files.js';
import type { Reference } from '../../playbooks/model.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { playbookIn } from '../../playbooks/play.js';
import { requiredRoles } from '../../playbooks/requirements.js';
import { ownPlaybooks, ownPlays, taskFiles } from '../../playbooks/run-files.js';
import { absentFiles } from '../../variables/gaps.js';
import { changing, play } from '../example.js';
import { absentFile, type Missing } from './absent-file.js';
import { isLoadedAtStart, surelyRuns } from './certainty.js';
import { isMadeLater, mayBeMadeByTool } from './made-later.js';
import { evidenceOnFile } from './meant-file.js';

const ORDER = ['surely', 'maybe', 'unreached'] as const;
const NOT_FOUND = 'The task would fail with "Could not find or access".';
const WORDS: Partial<Record<Reference['kind'], readonly [noun: string, symptom: string]>> = {
  playbook: ['playbook', 'Ansible would stop with "Unable to retrieve file contents" before the first play.'],
  tasks: ['task file', 'Ansible would stop with "Unable to retrieve file contents" or "Could not find or access".'],
  'role-file': ['role file', 'Ansible would stop with "Could not find specified file in role".'],
  include_vars: ['variables file', NOT_FOUND],
  template: ['template', NOT_FOUND],
  file: ['file', NOT_FOUND],
};

/** What people keep out of git without a rule that says so: keys, secrets, and what a build makes. */
const KEPT_APART =
  /secret|vault|passw|credential|private|token|licen[cs]e|kubeconfig|(?:^|\/)(?:id_\w+|\.?env|build|dist|target|bin|out|tmp|certs?|keys?|ssl)(?:\/|$)|\.(?:key|pem|crt|cer|pub|p12|pfx|jks|keytab|gpg|env|zip|t?gz|tar|xz|bz2|[jw]ar|deb|rpm|iso|img|bin|exe|msi|whl|sql|dump)(?:[-_.]v?\d[\d.]*)?$/i;

/** A name without an ending is often a whole tree or a binary, too large to commit. */
const FOLDER_OR_PROGRAM = /(?:^|\/)[^./]*$/;

interface Need {
  readonly reference: Missing;
  readonly opened: (typeof ORDER)[number];
  readonly node: MapValue;
}

function needsIn(db: Db): Need[] {
  const need = (reference: Reference, node: MapValue, opened: () => Need['opened']): Need[] =>
    reference.state === 'missing' && isOwnContent(db, reference.at.file.path)
      ? [{ reference, node, opened: opened() }]
      : [];
  const imports = db.get(ownPlaybooks).flatMap((file) => db.get(playbookIn, file));
  return [
    ...imports.flatMap((entry) => ('imports' in entry ? need(entry.imports, entry.node, () => 'surely') : [])),
    ...db.get(ownPlays).flatMap((play) =>
      play.run.includes.flatMap(({ reference, task }) =>
        need(reference, task.node, () => {
          const isStatic = task.module.startsWith('import_') && isLoadedAtStart(task);
          return isStatic || surelyRuns(play, task) ? 'surely' : 'maybe';
        }),
      ),
    ),
    ...db.get(absentFiles).flatMap(({ reference, task }) => need(reference, task.node, () => 'maybe')),
    ...db.get(taskFiles).flatMap(({ reference, node, reaches, need: when }) =>
      when === 'none'
        ? []
        : need(reference, node, () => {
            if (reaches.length === 0) return 'unreached';
            return when === 'always' && reaches.some(({ play, task }) => surelyRuns(play, task)) ? 'surely' : 'maybe';
          }),
    ),
  ];
}

/** Each name once, as the play that needs it most meets it. */
const missingFiles = defineQuery('missing files', (db) =>
  [...groupBy(needsIn(db), ({ reference: { at, name } }) => `${at.file.path}\0${at.start}\0${name}`).values()].map(
    (same) => ({
      db,
      ...same.reduce((best, each) => (ORDER.indexOf(each.opened) < ORDER.indexOf(best.opened) ? each : best)),
    }),
  ),
);

/** Whether a task of the same file asks first if there is such a file. */
function isLookedForFirst({ reference: { name }, node }: Need): boolean {
  return nodesIn(documentOf(node.file)).some((other) => {
    const text = other.file.text.slice(other.start, other.end);
    const asks = actionOf(other).module === 'stat' || /\bis (?:exists|file)\b|fileglob|first_found/.test(text);
    return asks && !other.entries.has('hosts') && text.includes(nameOf(name));
  });
}

export default defineRule({
  id: 'ansible/missing-file',
  on: missingFiles,
  severity: 'error',
  summary: 'Each playbook, task file, template and file that a play names exists where Ansible looks for it.',
  example: changing(
    'site.yml',
    play('web', 'template: { src: ngnix.conf.j2, dest: /etc/nginx/nginx.conf }'),
    play('web', 'template: { src: nginx.conf.j2, dest: /etc/nginx/nginx.conf }'),
    { 'templates/nginx.conf.j2': 'worker_processes auto;\n' },
  ),
  check({ db, ...need }, report) {
    const { reference, node, opened } = need;
    const { kind, name, searched, at } = reference;
    const words = WORDS[kind];
    const liesInRequiredRole = name.split('/').some((step) => db.get(requiredRoles).has(step));
    if (!words || (liesInRequiredRole && !searched.some((path) => db.kind(folderOf(path))))) return;
    const evidence = evidenceOnFile(db, name, searched, at.file.path);
    const hasEvidence = evidence.isRemoved || evidence.meant !== undefined;
    const isData = kind === 'file' || kind === 'include_vars';
    const hasFolder = searched.some((path) => db.kind(folderOf(path)));
    if (!hasEvidence && (opened === 'unreached' || (isData && (KEPT_APART.test(name) || !hasFolder)))) return;
    if (isMadeLater(db, reference, node) || (opened !== 'surely' && isLookedForFirst(need))) return;
    const isDoubted = mayBeMadeByTool(db, reference);
    if (isDoubted && !hasEvidence) return;
    const mayLieOutsideGit = isData && (name.startsWith('../') || FOLDER_OR_PROGRAM.test(name));
    const isSure = opened === 'surely' && !isDoubted && (hasEvidence || (hasFolder && !mayLieOutsideGit));
    report({ ...absentFile(reference, evidence, ...words), severity: isSure ? 'error' : 'warning' });
  },
});
