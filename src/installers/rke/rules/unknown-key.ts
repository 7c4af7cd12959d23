import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isScalar } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { withSymptom, type Violation } from '../../../formats/schema/index.js';
import { serviceWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const IGNORED = 'RKE drops a key that it does not know, without a word.';
const NEEDED = ['address', 'user', 'role', 'bucket_name', 'endpoint'];

/** Names that other tools use, and that are too far from RKE's for a spelling match. */
const OTHER_NAMES = new Map([
  ['services.kube-apiserver', 'kube-api'],
  ['services.kube-controller-manager', 'kube-controller'],
  ['services.kube-scheduler', 'scheduler'],
  ['auth', 'authentication'],
  ['nodes.hostname', 'hostname_override'],
  ['nodes.ssh_user', 'user'],
  ['nodes.ssh_port', 'port'],
]);

function advised(violation: Violation): Violation {
  const { path, value, at, suggestion, belongsUnder, message } = violation;
  const key = path.at(-1) ?? '';
  const other = OTHER_NAMES.get(path.filter((step) => !/^\d+$/.test(step)).join('.'));
  if (other !== undefined) {
    const fix = replaceWithin(at, key, other, 'unsafe');
    return {
      ...violation,
      message: `${message}; did you mean ${quote(other)}?`,
      help: `Rename it to ${quote(other)}.`,
      fix,
    };
  }
  const isFlag = path.length === 3 && path[0] === 'services' && isScalar(value) && !suggestion && !belongsUnder;
  const flag = key.replace(/^-+/, '').replaceAll('_', '-');
  return isFlag
    ? { ...violation, help: `If it is a flag of ${path[1] ?? ''}, put it under extra_args as ${quote(flag)}.` }
    : violation;
}

export default defineRule({
  id: 'rke/unknown-key',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'Every key is one that RKE reads, at the level where it reads it.',
  example: {
    wrong: serviceWith('kubelet', 'extra-args:', '  max-pods: 200'),
    right: serviceWith('kubelet', 'extra_args:', '  max-pods: 200'),
  },
  check({ violations }, report) {
    for (const violation of violations) {
      // SOPS keeps its own record beside the data.
      if (violation.kind !== 'unknown-key' || violation.path[0] === 'sops') continue;
      const isNeeded =
        violation.fix &&
        violation.path[0] !== 'bastion_host' &&
        violation.path[0] !== 'private_registries' &&
        NEEDED.includes(violation.suggestion ?? '');
      if (isNeeded)
        report({
          ...withSymptom(violation, `${IGNORED} It then stops, because it needs this one.`),
          severity: 'error',
        });
      else report(withSymptom(advised(violation), IGNORED));
    }
  },
});
