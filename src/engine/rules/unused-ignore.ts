import { oneNode, rkeFile } from '../../cluster/rules/example.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { idleIgnores, type IdleIgnore } from '../suppress/suppress.js';

const WORDS: Record<IdleIgnore['cause'], (ignore: IdleIgnore) => readonly [message: string, help: string]> = {
  unused: ({ rule }) => [
    `This ignore of ${rule} matches no finding`,
    'Remove it, or it will hide the fault if that comes back.',
  ],
  expired: ({ rule, detail = '' }) => [
    `This ignore of ${rule} expired on ${detail}`,
    'It silences nothing any more. Remove it, or move the date.',
  ],
  'unknown-rule': ({ rule, detail }) => [
    rule === '' ? 'This ignore comment names no rule' : `This ignore comment names ${quote(rule)}, which is no rule`,
    detail ? `Did you mean ${quote(detail)}?` : 'Write it as "# cluster-preflight: ignore RULE -- reason".',
  ],
};

const ignore = {
  '.cluster-preflight.yml': 'ignores:\n  - rule: cluster/etcd-quorum\n    reason: two machines on purpose\n',
};

export default defineRule({
  id: 'config/unused-ignore',
  on: idleIgnores,
  severity: 'notice',
  summary: 'Each ignore silences a finding.',
  example: { wrong: { ...ignore, ...oneNode('') }, right: { ...ignore, ...rkeFile([['10.0.0.11'], ['10.0.0.12']]) } },
  check(idle, report) {
    const [message, help] = WORDS[idle.cause](idle);
    report({ at: idle, message, help });
  },
});
