import { memoizeByText } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { compareVersions, type Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { hasTemplate, spanWithin } from '../../../formats/jinja/index.js';
import { builtinNames } from '../../builtins/index.js';
import { ansibleRelease, shareBefore } from '../../release/index.js';
import { calls, type Call } from './calls.js';
import { changingTask } from './example.js';
import { KEYWORDS } from './keywords.js';
import { isPinnedFrom } from './removal.js';
import { suggesting } from './suggestion.js';

/** They take any key. */
const OPEN = /^(?:set_fact|add_host|gather_facts|setup|import_playbook|meta|raw)$/;
/** They pass their arguments to a module that depends on the host. These are the usual ones, and what the rarer ones add. */
const FORWARDED: Readonly<Record<string, readonly string[]>> = {
  package: [
    'apt',
    'dnf',
    'yum',
    ...['pacman', 'apk', 'zypper', 'homebrew', 'pkgng', 'openbsd_pkg'].map((name) => `community.general.${name}`),
  ],
  service: ['systemd_service', 'systemd', 'sysvinit'],
};
/** Arguments of so many modules that people give them to others. */
const CONFUSED = /^(?:name|path|src|dest|state|user|owner|group|mode|enabled|value)$/;
const TAKES_TEXT = /^(?:(?:include|import)_role|group_by)$/;
const WORD = /(?:"[^"]*"|'[^']*'|\S)+/g;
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

const argumentsOfAll = memoizeByText(
  (modules) => new Map(modules.split(' ').flatMap((each) => [...argumentsOf(each)])),
);

/** A word without a key among `key=value` words. */
function strayWord({ text, module, whenRun }: Call): Diagnostic | undefined {
  if (!text || TAKES_TEXT.test(module) || /\{[%#]|\\/.test(text.value)) return undefined;
  const plain = text.value.replace(/\{\{.*?\}\}/gs, ({ length }) => '{'.repeat(length));
  const stray = [...plain.matchAll(WORD)].find(([word]) => !/[={}"']/.test(word));
  if (!stray || /\}\}/.test(plain)) return undefined;
  return {
    at: spanWithin(text, { start: stray.index, end: stray.index + stray[0].length }),
    identity: `${module} text`,
    severity: whenRun,
    message: `This word is not in the form key=value, and ${module} takes no free text`,
    help: 'Ansible fails with "has extra params" or "does not support raw params". Give the word its key, or quote the value that it belongs to.',
  };
}

export default defineRule({
  id: 'ansible/unknown-argument',
  on: calls,
  severity: 'error',
  summary: 'A module gets only arguments that it has.',
  example: changingTask('file:\n  path: /srv/www\n  onwer: www', 'file:\n  path: /srv/www\n  owner: www'),
  check(call, report) {
    const { db, module, args, whenRun, isOfCollection } = call;
    // Which release of yum or dnf runs depends on the host.
    const isPackager = /^(?:yum|dnf5?)$/.test(module);
    if (OPEN.test(module)) return;
    const stray = strayWord(call);
    if (stray) report(stray);
    // A short name may be written for a release from before collections.
    const isInFull = call.node.entries.has(module);
    const forwarded = FORWARDED[module];
    const known = argumentsOfAll(isPackager ? 'yum dnf5 dnf' : [module, ...(forwarded ?? [])].join(' '));
    const severity = LENIENT.test(module) || forwarded ? 'warning' : whenRun;
    const fails = `The task fails with "Unsupported parameters"${LENIENT.test(module) ? ', or ignores it' : ''}.`;
    for (const [name, { key: at }] of args) {
      if (name.startsWith('_') || hasTemplate(name)) continue;
      const window = known.get(name);
      if (!window) {
        const isKeyword = KEYWORDS.task().has(name) || name.startsWith('with_');
        const meant = didYouMean(name, known.keys());
        // Another release of the collection may have the name.
        if (isOfCollection && !isKeyword && meant === undefined && !(isInFull && CONFUSED.test(name))) continue;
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
      if (!isPackager && !forwarded && (isGone || isEarly))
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
