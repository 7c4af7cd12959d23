import { groupBy } from '../../core/collections.js';
import { replace } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { estates } from '../discovery/estate.js';
import type { Definition } from '../inventory.js';
import { changing, INI } from './example.js';

/** Ansible sets these after every other variable. */
const MAGIC = `groups group_names hostvars inventory_hostname inventory_hostname_short playbook_dir play_hosts role_names
  ansible_play_hosts ansible_play_hosts_all ansible_play_batch ansible_play_name ansible_playbook_python ansible_config_file
  ansible_version ansible_check_mode ansible_diff_mode ansible_forks ansible_verbosity ansible_run_tags ansible_skip_tags`;
/** Keywords of plays and tasks, and globals of templates, as of ansible-core 2.20. */
const RESERVED = `action always any_errors_fatal args async async_val become become_exe become_flags become_method become_user block
  changed_when check_mode collections connection cycler debugger delay delegate_facts delegate_to dict diff environment fact_path
  failed_when force_handlers gather_facts gather_timeout handlers hosts ignore_errors ignore_unreachable joiner lipsum local_action
  lookup loop loop_control loop_with max_fail_percentage module_defaults name namespace no_log notify now omit order poll port
  post_tasks pre_tasks q query range register remote_user rescue retries roles run_once serial strategy tags tasks throttle timeout
  undef until validate_argspec vars_files vars_prompt when`;
/** Keywords that look as if they worked as variables. Each has a variable that does. */
const SETTINGS = new Map([
  ['become', 'ansible_become'],
  ['become_user', 'ansible_become_user'],
  ['become_method', 'ansible_become_method'],
  ['connection', 'ansible_connection'],
  ['remote_user', 'ansible_user'],
]);

const DEFAULTS = new Map([
  ['become_user', 'root'],
  ['become_method', 'sudo'],
  ['connection', 'ssh'],
]);

function repeatsDefault({ name, value }: Definition): boolean {
  return value.kind === 'string' && value.value === DEFAULTS.get(name);
}

/** It only says what Ansible says too. */
function repeatsHostName({ name, value, owner }: Definition): boolean {
  return name.startsWith('inventory_hostname') && value.kind === 'string' && value.value === owner;
}

export default defineRule({
  id: 'ansible/reserved-variable',
  on: estates,
  severity: 'warning',
  summary: 'No variable has a name that Ansible reserves.',
  example: changing(INI, '[web]\nweb1 inventory_hostname=10.0.0.11\n', '[web]\nweb1 ansible_host=10.0.0.11\n'),
  check(estate, report) {
    // A habit runs through a whole file, as does a saved dump of a host's variables, so once for each file is enough.
    const inEachFile = (...names: string[]): Iterable<[Definition, ...Definition[]]> =>
      groupBy(estate.definitionsOf(...names), ({ at }) => at.file).values();
    for (const [first, ...others] of inEachFile(...MAGIC.split(/\s+/)))
      report({
        at: first,
        related: others.map((at) => ({ at, message: `${at.name} is set here, with no effect either` })),
        message: `Setting ${first.name} has no effect: Ansible gives this variable its own value`,
        help:
          first.name === 'inventory_hostname'
            ? 'It is always the name in the inventory. The address to connect to goes in ansible_host.'
            : "Choose another name; plays see Ansible's value, never this one.",
        severity: [first, ...others].every(repeatsHostName) ? 'notice' : undefined,
      });
    for (const name of RESERVED.split(/\s+/)) {
      for (const [first, ...others] of inEachFile(name)) {
        const related = others.map((at) => ({ at, message: 'also set here' }));
        const setting = SETTINGS.get(name);
        if (setting !== undefined && !estate.playbooks.readsOf(name).length)
          report({
            at: first,
            related,
            severity: [first, ...others].every(repeatsDefault) ? 'notice' : undefined,
            message: `${name} is a keyword of plays, and does nothing as a variable; did you mean ${setting}?`,
            help: 'Ansible warns "Found variable using reserved name", and connects as if it were not set.',
            fix: replace(first, setting, 'unsafe'),
          });
        else
          report({
            at: first,
            related,
            severity: 'notice',
            message: `${name} is a reserved name in Ansible`,
            help: 'Ansible warns "Found variable using reserved name" on every run, and its own meaning may win. Add a prefix to the name.',
          });
      }
    }
  },
});
