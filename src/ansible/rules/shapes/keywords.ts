import { lazy, memoize } from '../../../core/collections.js';
import type { Entry, MapValue } from '../../../core/value.js';
import { builtinNames, isKnownPlugin } from '../../builtins/index.js';

/** Keywords that Ansible 2.9 or an older release had. */
const FORMER =
  'sudo sudo_user sudo_pass su su_user su_pass always_run static accelerate accelerate_port first_available_file';

function keywordsOf(owner: string, more: string): () => ReadonlySet<string> {
  return lazy(() => new Set([...builtinNames('keywords', owner).keys(), ...more.split(' ')]));
}

/** Those of any release. */
export const KEYWORDS = {
  play: keywordsOf('play', 'user'),
  block: keywordsOf('block', 'block'),
  task: keywordsOf('task', 'async listen local_action'),
  role: keywordsOf('role', 'role'),
};

export const isFormerKeyword = (key: string): boolean => FORMER.split(' ').includes(key);

/** The keys of a task that Ansible takes for actions, the likeliest first. */
export const actionKeysOf = memoize((task: MapValue): (readonly [string, Entry])[] => {
  const isAction = (key: string): boolean =>
    /^(?:local_)?action$/.test(key) || !(KEYWORDS.task().has(key) || key.startsWith('with_') || isFormerKeyword(key));
  const keys = [...task.entries].filter(([key]) => isAction(key));
  const takesAnother = (key: string): boolean =>
    keys.some(([other]) => builtinNames('arguments', builtinName(key) ?? '').has(other) && other !== key);
  const rank = (key: string): number =>
    key.includes('.') || key.endsWith('action') || takesAnother(key) ? 0 : isKnownPlugin('module', key) ? 1 : 2;
  return keys.sort(([left], [right]) => rank(left) - rank(right));
});

/** A task that is indented so little that it stands among the plays. */
export function isTaskAmongPlays(node: MapValue): boolean {
  const [action = ''] = actionKeysOf(node)[0] ?? [];
  const isOfPlays = (key: string): boolean => KEYWORDS.play().has(key) && !KEYWORDS.task().has(key);
  return (
    ![...node.entries.keys()].some(isOfPlays) && (/^\w+\.\w+\.\w+$/.test(action) || isKnownPlugin('module', action))
  );
}

/** The short name of a module that may be one of Ansible's own. */
export function builtinName(fullName: string): string | undefined {
  return /^(?:ansible\.(?:builtin|legacy)\.)?(\w+)$/.exec(fullName)?.[1];
}
