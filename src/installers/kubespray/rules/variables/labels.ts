import { isUnfilled } from '../../../../repo/placeholders.js';
import type { Value } from '../../../../core/value.js';

const NAME = /^[a-z\d](?:[\w.-]{0,61}[a-z\d])?$/i;
const DOMAIN = /^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/;

export const LABEL_FORM =
  'A key or a value has at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end; a key may have a lower-case domain and "/" before it.';

export function isLabelValue(text: string): boolean {
  return text === '' || NAME.test(text);
}

export function isLabelKey(text: string): boolean {
  const slash = text.indexOf('/');
  return NAME.test(text.slice(slash + 1)) && (slash < 0 || DOMAIN.test(text.slice(0, slash)));
}

/** Text that reaches kubectl as it is: Ansible splits the command as a shell would, and fills in variables. */
export function literalText(value: Value): string | undefined {
  return value.kind === 'string' && !/["'\\${]/.test(value.value) && !isUnfilled(value.value)
    ? value.value.trim()
    : undefined;
}
