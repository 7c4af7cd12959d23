import { isUnfilled } from '../../../../core/classify.js';
import type { Value } from '../../../../core/value.js';

/** Text that reaches kubectl as it is: Ansible splits the command as a shell would, and fills in variables. */
export function literalText(value: Value): string | undefined {
  return value.kind === 'string' && !/["'\\${]/.test(value.value) && !isUnfilled(value.value)
    ? value.value.trim()
    : undefined;
}
