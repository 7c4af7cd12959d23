import type { FixProposal } from '../../core/diagnostic.js';
import { replaceWithin } from '../../core/fix.js';
import { quote } from '../../core/wording.js';
import type { Problem } from '../../formats/problem.js';
import { LIMITS } from '../../core/limits.js';
import type { Span } from '../../core/source-file.js';
import type { HostRangeFault } from './host-pattern.js';
import type { Refusal } from './notes.js';

type Malformed = Exclude<HostRangeFault, 'too-many'>;

const FAULTS: Record<Malformed, string> = {
  unclosed: 'has a bracket that is never closed',
  'no-colon': 'has brackets that hold no range of the form start:end',
  'no-end': 'has a range with no end',
  widths: 'has a range whose start is padded with zeros to another width than its end',
  backwards: 'has a range whose letters run backwards',
  'not-numbers': 'has a range whose ends are not two numbers or two letters',
  step: 'has a range whose step is zero or not a number',
};

function fixFor(fault: Malformed, pattern: string, at: Span): FixProposal | undefined {
  const [range, first = '', last = ''] = /\[(\d+|[a-z])(?:-|\.\.|:)(\d+|[a-z])\]/i.exec(pattern) ?? [];
  if (range === undefined) return undefined;
  // Ansible silently reads numbers that run backwards as no hosts.
  if (fault === 'no-colon')
    return replaceWithin(at, range, `[${first}:${last}]`, Number(first) > Number(last) ? 'unsafe' : 'safe');
  if (fault === 'backwards') return replaceWithin(at, range, `[${last}:${first}]`, 'unsafe');
  const width = Math.max(first.length, last.length);
  const padded = `[${first.padStart(width, '0')}:${last.padStart(width, '0')}]`;
  return fault === 'widths' ? replaceWithin(at, range, padded, 'unsafe') : undefined;
}

export function rangeRefusal(fault: Malformed, pattern: string, at: Span): Refusal & { readonly help: string } {
  // A misplaced variable may hold a secret.
  const subject = pattern.includes('=')
    ? 'This line is read as a host pattern, and'
    : `The host pattern ${quote(pattern)}`;
  return {
    kind: 'invalid-range',
    at,
    message: `${subject} ${FAULTS[fault]}`,
    help: 'A host range must be begin:end or begin:end:step, as in node[1:3], node[01:12] or rack[a:f].',
    fix: fixFor(fault, pattern, at),
  };
}

export function tooManyHosts(at: Span): Problem {
  return {
    kind: 'limit',
    at,
    message: `The ranges of this inventory expand past the limit of ${LIMITS.hostsFromRanges.toLocaleString('en')} hosts`,
    help: 'The inventory was not checked. Look for a typo in the range, or split the inventory.',
  };
}

export function nestedTooDeep(at: Span): Problem {
  return {
    kind: 'limit',
    at,
    message: `Groups are nested deeper here than the limit of ${LIMITS.nesting} levels`,
    help: 'The inventory was not checked. Flatten its groups.',
  };
}
