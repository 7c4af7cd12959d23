import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { listOf, quote } from '../../../core/wording.js';
import { stringAt } from '../../../core/value.js';
import { defineQuery } from '../../../workspace/query.js';
import { builtinNames } from '../../builtins/index.js';
import { calls, type Call } from './calls.js';
import { changingTask } from './example.js';
import { steps } from './steps.js';

/** Their documentation requires more than they do, or another module decides. */
const LOOSE = /^(?:package|service|set_fact|add_host|raw|script|meta|cron|(?:include|import)_\w+)$/;

/** What the code of a module requires beyond its documentation: one of `needs`, if its `state` matches and it has one of `given`. */
const NEEDS: readonly { module: RegExp; needs: string; state?: RegExp; given?: string }[] = [
  { module: /^copy$/, needs: 'src content' },
  { module: /^service$/, needs: 'name service unit', given: 'state enabled' },
  { module: /^systemd(?:_service)?$/, needs: 'name service unit', given: 'state enabled masked' },
  { module: /^lineinfile$/, needs: 'line', state: /^(?:present)?$/ },
  { module: /^lineinfile$/, needs: 'regexp regex', state: /^(?:present)?$/, given: 'backrefs' },
  { module: /^file$/, needs: 'src', state: /^hard$/ },
  { module: /^cron$/, needs: 'job', state: /^(?:present)?$/ },
  { module: /^pip$/, needs: 'name requirements' },
  { module: /^ansible\.posix\.mount$/, needs: 'src', state: /^(?:mounted|present)$/ },
  { module: /^ansible\.posix\.mount$/, needs: 'fstype', state: /^(?:mounted|present)$/ },
  { module: /^ansible\.posix\.sysctl$/, needs: 'value val', state: /^(?:present)?$/ },
];

/** Documented as required, but not needed once this other argument is anything but true. */
const WAIVED_BY: Readonly<Record<string, string>> = { 'git dest': 'clone' };

function isWaived({ module, args }: Call, name: string): boolean {
  const value = args.get(WAIVED_BY[`${module} ${name}`] ?? '')?.value;
  return value !== undefined && !/^(?:true|yes)$/i.test(textOf(value));
}

const ALIASES = /^(?:service|unit|regex|val)$/;

/** The first set of arguments of which the call needs one, and has none. */
function unmetNeed({ module, args }: Call): string[] | undefined {
  const state = args.has('state') ? (stringAt(args.get('state')?.value)?.value ?? 'unknown') : '';
  const isOn = (name: string): boolean => {
    const value = args.get(name)?.value;
    return value !== undefined && (name !== 'backrefs' || (value.kind === 'boolean' && value.value));
  };
  return (
    NEEDS.filter(
      (each) =>
        each.module.test(module) && (each.state?.test(state) ?? true) && (each.given?.split(' ').some(isOn) ?? true),
    )
      .map(({ needs }) => needs.split(' '))
      // `value` is another name for `line` and for `job`.
      .find((names) => ![...names, 'value'].some((name) => args.has(name)))
  );
}

const hasModuleDefaults = defineQuery('whether module_defaults is used', (db) =>
  db.get(steps).some(({ node }) => node.entries.has('module_defaults')),
);

export default defineRule({
  id: 'ansible/missing-argument',
  on: calls,
  severity: 'error',
  summary: 'A module gets the arguments that it requires.',
  example: changingTask('file:\n  state: directory', 'file:\n  path: /srv/www\n  state: directory'),
  check(call, report) {
    const { db, module, args, at, isComplete, whenRun } = call;
    // An unknown argument is most likely the missing one, misspelt.
    const known = builtinNames('arguments', module);
    if (!isComplete || [...args.keys()].some((name) => !known.has(name))) return;
    const unmet = unmetNeed(call);
    if (unmet && !db.get(hasModuleDefaults))
      report({
        at,
        identity: `${module} ${unmet[0] ?? ''}`,
        severity: 'warning',
        message: `${module} needs the argument ${listOf(unmet.filter((name) => !ALIASES.test(name)).map(quote), 'or')} here`,
        help: 'The task fails, and says that it is required. Add it, and check that it is indented under the module.',
      });
    if (LOOSE.test(module)) return;
    for (const [spellings, { since, until }] of builtinNames('required', module)) {
      const [name = '', ...aliases] = spellings.split('|');
      if ((since ?? until) || [name, ...aliases].some((each) => args.has(each)) || db.get(hasModuleDefaults)) continue;
      if (isWaived(call, name)) continue;
      report({
        at,
        identity: `${module} ${name}`,
        severity: whenRun,
        message: `${module} needs the argument ${quote(name)}`,
        help: 'The task fails with "missing required arguments". Add it, and check that it is indented under the module.',
      });
    }
  },
});
