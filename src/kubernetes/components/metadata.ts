import { isDnsName } from '../../core/names.js';
import { quote } from '../../core/wording.js';
import { unknownIn } from '../../core/unknowns.js';

const NAME = /^[A-Za-z\d](?:[\w.-]{0,61}[A-Za-z\d])?$/;
const FORM = 'at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end';

/** Why Kubernetes refuses a label or a taint, if it does. The value is absent where it is empty or cannot be seen. */
export function labelFault(key: string, value: string | undefined): { message: string; help: string } | undefined {
  const slash = key.indexOf('/');
  const isSound = NAME.test(key.slice(slash + 1)) && (slash < 0 || isDnsName(key.slice(0, slash)));
  if (!isSound && unknownIn(key) === undefined)
    return {
      message: `${quote(key)} is not a valid key for a label or taint`,
      help: `A key is an optional lower-case DNS name and "/", then ${FORM}.`,
    };
  return value === undefined || value === '' || NAME.test(value)
    ? undefined
    : { message: `The value of ${quote(key)} is not valid for a label or taint`, help: `A value has ${FORM}.` };
}
