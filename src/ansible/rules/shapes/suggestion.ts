import type { Diagnostic, Located } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { quote } from '../../../core/wording.js';

/** A finding about a name, with the one that may be meant in its message and its fix. */
export function suggesting(
  at: Located,
  name: string,
  meant: string | undefined,
  message: string,
): Pick<Diagnostic, 'at' | 'message' | 'fix' | 'identity'> {
  return meant === undefined
    ? { at, message, identity: name }
    : {
        at,
        message: `${message}; did you mean ${quote(meant)}?`,
        identity: name,
        fix: replaceWithin(at, name, meant, 'unsafe'),
      };
}
