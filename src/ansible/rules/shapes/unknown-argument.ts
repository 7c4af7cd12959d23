import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { compareVersions, type Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { builtinNames } from '../../builtins/index.js';
import { ansibleRelease, shareBefore } from '../../release/index.js';
import { calls } from './calls.js';
import { changingTask } from './example.js';
import { KEYWORDS } from './keywords.js';
import { isPinnedFrom } from './removal.js';
import { suggesting } from './suggestion.js';

/** They take any key, or pass their arguments to a module that depends on the host. */
const OPEN = /^(?:set_fact|add_host|package|service|gather_facts|setup|import_playbook|meta|raw)$/;
/** Their action plugins pass over what they do not know, at least in some releases. */
const LENIENT = /^(?:fetch|script|copy|template|wait_for_connection|validate_argument_spec)$/;
/** What a module accepts and does not document: those of another module, and names of its own. */
const UNDOCUMENTED: Readonly<Record<string, readonly [like: string, names?: string]>> = {
  template: ['copy'],
  shell: ['command'],
  systemd: ['systemd_service'],
  import_role: ['include_role', 'role'],
  include_role: ['', 'role'],
  import_tasks: ['include_tasks'],
  command: ['', 'executable'],
  unarchive: ['', 'follow'],
  apt: ['', 'use'],
};
/** What releases before those of our table took. Many estates still run one. */
const FORMER: Readonly<Record<string, string>> = {
  command: 'warn',
  shell: 'warn',
  stat: 'get_md5',
  systemd: 'user',
  cron: 'reboot',
  apt_key: 'key',
  pip: 'use_mirrors',
  get_url: 'sha256sum',
  yum_repository: 'params',
};
const FORMER_OF_FILE_MODULES = 'src follow force thirsty content backup remote_src regexp delimiter directory_mode';

function argumentsOf(module: string): ReadonlyMap<string, Window> {
  const [like = '', names = ''] = UNDOCUMENTED[module] ?? [];
  const own = builtinNames('arguments', module);
  const former = `${FORMER[module] ?? ''} ${own.has('seuser') ? FORMER_OF_FILE_MODULES : ''}`;
  return new Map([
    ...former.split(' ').map((name) => [name, { until: '2.15' }] as const),
    ...builtinNames('arguments', like),
    ...own,
    ...names.split(' ').map((name) => [name, {}] as const),
  ]);
}

export default defineRule({
  id: 'ansible/unknown-argument',
  on: calls,
  severity: 'error',
  summary: 'A builtin module gets only arguments that it has.',
  example: changingTask('file:\n  path: /srv/www\n  onwer: www', 'file:\n  path: /srv/www\n  owner: www'),
  check({ db, module, args, whenRun }, report) {
    // Which release of yum or dnf runs depends on the host.
    const isPackager = /^(?:yum|dnf5?)$/.test(module);
    if (OPEN.test(module)) return;
    const known = new Map((isPackager ? ['yum', 'dnf5', 'dnf'] : [module]).flatMap((each) => [...argumentsOf(each)]));
    const severity = LENIENT.test(module) ? 'warning' : whenRun;
    const fails = `The task fails with "Unsupported parameters"${LENIENT.test(module) ? ', or ignores it' : ''}.`;
    for (const [name, { key: at }] of args) {
      if (name.startsWith('_') || hasTemplate(name)) continue;
      const window = known.get(name);
      if (!window) {
        const isKeyword = KEYWORDS.task().has(name) || name.startsWith('with_');
        const meant = didYouMean(name, known.keys());
        report({
          ...suggesting(at, name, isKeyword ? undefined : meant, `${module} has no argument ${quote(name)}`),
          severity,
          help: `${fails} ${isKeyword ? 'It is a keyword of the task: indent it as far as the module.' : `"ansible-doc ${module}" lists its arguments.`}`,
        });
        continue;
      }
      const { since, until } = window;
      const release = (): ReturnType<typeof ansibleRelease> => ansibleRelease(db, at.file.path);
      const isGone = until !== undefined && isPinnedFrom(db, at, until);
      const isEarly =
        since !== undefined &&
        shareBefore(release(), since) === 'all' &&
        compareVersions(release().allowed.since ?? '0.0', '2.15') >= 0;
      if (!isPackager && (isGone || isEarly))
        report({
          at,
          identity: name,
          // The table shows what is documented, and a module may accept a name for longer.
          severity: 'warning',
          message: `${module} has no argument ${quote(name)} in the pinned release of ansible-core`,
          help: `${fails} ${isGone ? 'Only older releases have it.' : `It came in ${since ?? ''} or later.`}`,
        });
    }
  },
});
