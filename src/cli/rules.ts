import { parseArgs } from 'node:util';
import { meantPattern } from '../engine/config/rule-patterns.js';
import { builtInRules, manualEntryOf } from '../engine/rule-list.js';
import { shownExample } from '../core/example.js';
import type { Rule } from '../core/rule.js';
import { compareText } from '../core/collections.js';
import { UsageError } from '../core/usage-error.js';

export const help = `Lists the rules, or describes one with a wrong and a right example.

Usage:
  cluster-preflight rules [ID | AREA]

Examples:
  cluster-preflight rules kubespray
  cluster-preflight rules cluster/etcd-quorum`;

function levelOf({ optIn, severity }: Rule): string {
  return optIn ? 'off' : severity;
}

function table(rules: readonly Rule[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  return rules.map((rule) => `${rule.id.padEnd(width)}  ${levelOf(rule).padEnd(7)}  ${rule.summary}`).join('\n');
}

function describe(rule: Rule): string {
  const examples = (rule.example ? shownExample(rule.example) : []).map(
    ({ label, path, text }) => `${label}, ${path}:\n${text.replace(/^/gm, '    ')}`,
  );
  return [`${rule.id} (${levelOf(rule)})\n${rule.summary}`, ...examples, manualEntryOf(rule)].join('\n\n');
}

export function run(args: string[]): number {
  const [wanted, extra] = parseArgs({ args, allowPositionals: true }).positionals;
  if (extra !== undefined) throw new UsageError('rules takes one id at most. See --help.');
  const rule = builtInRules.find(({ id }) => id === wanted);
  const listed = builtInRules.filter(
    ({ id }) => wanted === undefined || id.startsWith(`${wanted.replace(/\/\*?$/, '')}/`),
  );
  if (!rule && listed.length === 0) {
    const meant = meantPattern(
      wanted ?? '',
      builtInRules.map(({ id }) => id),
    );
    throw new UsageError(`There is no rule "${wanted ?? ''}".${meant ? ` Did you mean "${meant}"?` : ''}`);
  }
  process.stdout.write(
    `${rule ? describe(rule) : table(listed.sort((left, right) => compareText(left.id, right.id)))}\n`,
  );
  return 0;
}
