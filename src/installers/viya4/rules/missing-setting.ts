import { defineRule } from '../../../core/rule.js';
import { isEmpty } from '../../../core/value.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { isOn } from '../machines.js';
import { variableOf, type Format, type Settings } from '../settings.js';
import { namesMeantIn } from '../variable-names.js';

interface Need {
  readonly name: string;
  readonly symptom: string;
  /** An empty value is as good as none; otherwise another rule judges it. */
  readonly orEmpty?: boolean;
  /** Another variable that makes up for it. */
  readonly unless?: string;
}

const UNDEFINED = 'The playbook stops with "The task includes an option with an undefined variable".';
const NULL_IN_TEMPLATE =
  'Terraform creates the machines and then stops with "Cannot include a null value in a string template".';
const NO_STORAGE = 'The default storage class points at this NFS server, so without it volumes stay pending.';
const NEEDS: Record<Format, readonly Need[]> = {
  ansible: [
    { name: 'kubernetes_loadbalancer', symptom: `Only Terraform has the documented default. ${UNDEFINED}` },
    { name: 'kubernetes_loadbalancer_addresses', symptom: UNDEFINED },
    { name: 'kubernetes_version', symptom: UNDEFINED },
    { name: 'kubernetes_vip_ip', symptom: UNDEFINED },
    { name: 'kubernetes_vip_fqdn', symptom: UNDEFINED },
    { name: 'nfs_ip', symptom: NO_STORAGE, orEmpty: true },
  ],
  terraform: [
    { name: 'prefix', symptom: 'Terraform asks for it, or stops with "No value for required variable".' },
    {
      name: 'cluster_lb_addresses',
      symptom: 'Terraform creates the machines and then stops with "Iteration over null value".',
    },
    { name: 'cluster_vip_ip', symptom: NULL_IN_TEMPLATE, orEmpty: true },
    { name: 'cluster_vip_fqdn', symptom: NULL_IN_TEMPLATE, orEmpty: true, unless: 'cluster_domain' },
  ],
};
const OTHER_SOURCES: Record<Format, string> = { ansible: 'with -e', terraform: 'with -var or a TF_VAR_ variable' };
/** A file with fewer holds a few overrides, not the whole configuration. */
const FEWEST_KEYS = 4;

function isMissing(settings: Settings, { name, orEmpty, unless }: Need): boolean {
  const value = variableOf(settings, name);
  return (
    (!value || (orEmpty === true && isEmpty(value))) && (unless === undefined || isEmpty(variableOf(settings, unless)))
  );
}

export default defineRule({
  id: 'viya4/missing-setting',
  on: settingsFiles,
  severity: 'warning',
  summary: 'The settings that viya4-iac-k8s reads without a default are set.',
  example: { wrong: variablesWith({ nfs_ip: '""' }), right: variablesWith() },
  check(settings, report) {
    const { root, format } = settings;
    if (root.entries.size < FEWEST_KEYS) return;
    const meant = new Set(namesMeantIn(settings).map((wrong) => wrong.meant));
    for (const need of NEEDS[format].filter(
      (candidate) => !meant.has(candidate.name) && isMissing(settings, candidate),
    )) {
      const { name, symptom, unless } = need;
      const entry = root.entries.get(name);
      // An empty address is reported as an invalid one.
      if (name === 'cluster_vip_ip' && entry?.value.kind === 'string') continue;
      report({
        at: entry?.key ?? settings.at,
        message: `"${name}" is ${entry ? 'empty' : 'not set'}${unless === undefined ? '' : `, and there is no "${unless}" to build it from`}`,
        help: `${symptom} Set it here${entry ? '' : `, unless you pass it ${OTHER_SOURCES[format]}`}.`,
      });
    }

    if (format === 'terraform' && isOn(settings, 'create_nfs') === false && !meant.has('create_nfs'))
      report({
        at: root.entries.get('create_nfs')?.key ?? root.entries.get('nfs_ip')?.key ?? settings.at,
        message: '"create_nfs" is not true, so "nfs_ip" is left out of the generated ansible-vars.yaml',
        help: `${NO_STORAGE} Set create_nfs = true, or add nfs_ip to the generated file.`,
      });
  },
});
