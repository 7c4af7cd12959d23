import { groupBy, memoize } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { stringValue } from '../../../core/make-value.js';
import { nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import type { SourceFile } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt, type StringValue } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { findFolder } from '../../playbooks/file-sets.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { runFiles, taskFiles } from '../../playbooks/run-files.js';
import { calls, type Call } from '../shapes/calls.js';
import { changingTask } from '../shapes/example.js';
import { suggesting } from '../shapes/suggestion.js';
import { isStrictTypoOf } from './typos.js';

type Check = (path: StringValue, call: Call) => Omit<Diagnostic, 'at'> | undefined;

/** What common systems keep in each folder. There is more, so only a near miss is a mistake. */
const USUAL: Readonly<Record<string, string>> = {
  '': 'etc usr var opt srv home root tmp',
  '/etc': `systemd default sysconfig security network netplan nginx apache2 httpd postfix dovecot docker letsencrypt fail2ban modprobe.d
    modules-load.d sysctl.d sysctl.conf sudoers sudoers.d logrotate.d rsyslog.d profile.d cron.d cron.daily cron.hourly cron.weekly
    cron.monthly crontab init.d pam.d yum.repos.d tmpfiles.d resolv.conf resolvconf hostname environment timezone localtime fstab wireguard
    prometheus grafana haproxy postgresql supervisor kubernetes containerd NetworkManager`,
  '/etc/apt': 'sources.list sources.list.d apt.conf.d preferences.d trusted.gpg.d keyrings',
  '/etc/apache2': 'sites-available sites-enabled mods-available mods-enabled conf-available conf-enabled',
  '/etc/nginx': 'sites-available sites-enabled conf.d snippets nginx.conf',
  '/etc/pki': 'ca-trust rpm-gpg',
  '/etc/ssh': 'sshd_config sshd_config.d ssh_config ssh_config.d',
  '/etc/ssl': 'certs private',
  '/etc/systemd':
    'system network journald.conf logind.conf resolved.conf timesyncd.conf journald.conf.d resolved.conf.d',
  '/etc/udev': 'rules.d',
  '/lib/systemd': 'system',
  '/usr': 'local share include',
  '/usr/lib': 'systemd',
  '/usr/lib/systemd': 'system',
  '/usr/local': 'share',
  '/usr/share': 'keyrings',
  '/var': 'cache spool',
};
const WRITES = /^(?:copy|template|file|lineinfile|blockinfile|replace|get_url|unarchive|stat|git)$/;

function misspeltFolder(path: StringValue): Omit<Diagnostic, 'at'> | undefined {
  const steps = path.value.split('/');
  for (const [index, step] of steps.entries()) {
    const parent = steps.slice(0, index).join('/');
    const usual = index > 0 && Object.hasOwn(USUAL, parent) ? (USUAL[parent]?.split(/\s+/) ?? []) : [];
    if (usual.includes(step)) continue;
    // The system reads only the exact name of a folder such as "sites-enabled" or "cron.d".
    const isNear = (name: string): boolean =>
      isStrictTypoOf(step, name) ||
      (/[._-]/.test(name) &&
        !/\d/.test(step) &&
        didYouMean(step, [name], parent === '/etc' ? 0 : 1) !== undefined &&
        !name.startsWith(step) &&
        !step.startsWith(name));
    const meant = usual.find(isNear);
    if (meant !== undefined)
      return {
        ...suggesting(path, step, meant, `Common systems have no ${quote(`${parent}/${step}`)}`),
        help: 'The task fails, or silently uses a place that nothing reads.',
      };
  }
  return undefined;
}

const PATH_IN_LINE = /(?<=^|[\s="'])\/(?:etc|usr|var|lib)(?:\/[\w.-]+)+/g;

/** The paths that a template or a copied file names, outside its comments. */
const misspeltInFile = memoize((file: SourceFile): Diagnostic[] =>
  [...file.text.matchAll(PATH_IN_LINE)].flatMap(({ 0: path, index }) => {
    const at = stringValue(file.span(index, index + path.length), path);
    const fault = misspeltFolder(at);
    const isComment = (): boolean =>
      /(?:^|\s)(?:#|;|\/\/)/.test(file.text.slice(file.text.lastIndexOf('\n', index) + 1, index));
    return fault && !isComment()
      ? [{ ...fault, at, identity: path, help: 'The program fails, or silently finds nothing there.' }]
      : [];
  }),
);

const lostSlash: Check = ({ value }, { node }) =>
  /^(?:etc|usr\/(?:local|share|lib|s?bin)|var\/(?:lib|log|www))\//.test(value) &&
  !node.entries.has('delegate_to') &&
  !node.entries.has('local_action')
    ? {
        message: `The path ${quote(value)} has no "/" at its start`,
        help: 'On the host it is taken from the working directory, mostly a home folder.',
      }
    : undefined;

function sourceName({ module, args }: Call): string {
  const source = /^(?:copy|template)$/.test(module) ? args.get('src')?.value : undefined;
  return source?.kind === 'string' ? nameOf(source.value) : '';
}

const keptSuffix: Check = ({ value }, call) =>
  call.module === 'template' && /^\/(?:etc|usr|lib)\/.*\.j2$/.test(value) && !/templ|ansible/.test(value)
    ? {
        message: 'The rendered file keeps the ending ".j2"',
        help: 'A program that looks for its usual name or ending silently passes over it. Remove ".j2" from dest.',
      }
    : undefined;

const foundSources = defineQuery('files that each task finds', (db) =>
  groupBy(
    db
      .get(taskFiles)
      .flatMap(({ node, reference }) => (reference.state === 'found' ? { node, file: reference.target } : [])),
    ({ node }) => node,
  ),
);

const unlikeSource: Check = (path, call) => {
  const [name, source] = [nameOf(path.value), sourceName(call).replace(/\.j2$/, '')];
  // A folder such as conf.d takes files of any name.
  if (/\.d\/[^/]*$|\/cron\./.test(path.value)) return undefined;
  // If the source does not exist, the typo is there.
  if (!isStrictTypoOf(name, source) || !call.db.get(foundSources).has(call.node)) return undefined;
  return {
    message: `The file ${quote(source)} is written to ${quote(name)}, which is nearly the same name`,
    help: 'If this one is the typo, the program silently goes without the file. Use one spelling for both.',
  };
};

const tasksCopyingFolders = defineQuery(
  'tasks whose source is a folder',
  (db) =>
    new Set(
      db
        .get(taskFiles)
        .flatMap(({ node, by, searchPath, reference }) =>
          by === 'copy' && reference.state === 'unknown' && findFolder(db, searchPath, reference.name) !== undefined
            ? node
            : [],
        ),
    ),
);

const nestedFolder: Check = ({ value }, { db, module, args, node }) => {
  const source = module === 'copy' ? stringAt(args.get('src')?.value)?.value : undefined;
  const name = nameOf(source ?? '');
  if (!/^[\w.-]*\w$/.test(name) || nameOf(value.replace(/\/$/, '')) !== name) return undefined;
  // Where something names the inner folder, it is meant.
  if (
    !db.get(tasksCopyingFolders).has(node) ||
    db.get(runFiles).some(({ file }) => file.text.includes(`/${name}/${name}`))
  )
    return undefined;
  return {
    message: `The folder ${quote(name)} is copied into a folder of the same name`,
    help: `Without a "/" at the end of src, Ansible copies the folder itself, so the files silently land in ${name}/${name}. End src with "/".`,
  };
};

const CHECKS: readonly Check[] = [misspeltFolder, lostSlash, keptSuffix, unlikeSource, nestedFolder];

export default defineRule({
  id: 'ansible/wrong-path',
  on: calls,
  severity: 'warning',
  summary:
    'A path on a host has no typo in a well-known folder or in the name of its source, no ".j2", and no folder twice.',
  supersedes: ['ansible/misspelt-name'],
  example: changingTask(
    'file:\n  path: /usr/loca/bin\n  state: directory',
    'file:\n  path: /usr/local/bin\n  state: directory',
  ),
  check(call, report) {
    const path = (call.args.get('dest') ?? call.args.get('path'))?.value;
    if (!WRITES.test(call.module) || path?.kind !== 'string') return;
    const fault = CHECKS.map((check) => check(path, call)).find(Boolean);
    if (fault) report({ ...fault, at: path, identity: path.value });
    for (const { file } of call.db.get(foundSources).get(call.node) ?? [])
      if (isOwnContent(call.db, file.path)) for (const each of misspeltInFile(file)) report(each);
  },
});
