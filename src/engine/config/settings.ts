import type { Severity } from '../../core/finding.js';
import type { Rule } from '../../core/rule.js';
import type { Span } from '../../core/source-file.js';
import { entriesAt, itemsAt, stringAt, valueAt, type Entry, type StringValue, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import type { Query } from '../../workspace/query.js';
import type { Workspace } from '../../workspace/workspace.js';
import { compilePolicies, type PolicyRule } from '../policies/index.js';
import type { Config } from './config.js';
import { mistake } from './mistake.js';
import { globMatcher, stringsOf } from './paths.js';
import { readLayers, type Layer } from './read.js';
import { coversRule, isMistakenPattern, meantPattern } from './rule-patterns.js';

export interface Ignore {
  readonly at: Span;
  readonly rule: string;
  readonly coversFile: (path: string) => boolean;
  readonly reason: string;
  readonly expires: string | undefined;
  /** It comes from a file that the configuration extends, which other repositories may share. */
  readonly shared: boolean;
}

/** A configuration with all that it extends folded in. */
export interface Settings {
  /** The files that it was read from. */
  readonly files: readonly string[];
  /** The rules that are on, policies included. */
  readonly rules: readonly Rule[];
  /** What the policies select, which lists files. */
  readonly reads: readonly Query<unknown>[];
  readonly ruleIds: readonly string[];
  readonly severityOf: (rule: Rule, reported: Severity) => Severity;
  readonly isExcluded: (path: string) => boolean;
  readonly ignores: readonly Ignore[];
  readonly clusters: readonly Entry[];
}

type Level = Severity | 'off';

function checkPattern(at: Span, pattern: string, ids: readonly string[]): string {
  if (!isMistakenPattern(pattern, ids)) return pattern;
  const meant = meantPattern(pattern, ids);
  throw mistake(
    at,
    `There is no rule ${quote(pattern)}. ${meant ? `Did you mean ${quote(meant)}?` : '"cluster-preflight rules" lists them.'}`,
  );
}

/** A later file beats an earlier one; within a file, a rule's own id beats its area. */
function levelsOf(configs: readonly Value[], ids: readonly string[]): Map<string, Level> {
  const levels = new Map<string, Level>();
  for (const config of configs) {
    const entries = [...entriesAt(config, 'rules')].sort(
      ([left], [right]) => Number(right.endsWith('*')) - Number(left.endsWith('*')),
    );
    for (const [pattern, { key, value }] of entries) {
      checkPattern(key, pattern, ids);
      if (value.kind === 'string')
        for (const id of ids) if (coversRule(pattern, id)) levels.set(id, value.value as Level);
    }
  }
  return levels;
}

/** The schema has checked its form, but not the length of its month. */
function dayOf(written: StringValue | undefined): string | undefined {
  if (written && !new Date(written.value).toISOString().startsWith(written.value))
    throw mistake(written, `There is no such date as ${quote(written.value)}.`);
  return written?.value;
}

function ignoresOf(config: Value, shared: boolean, ids: readonly string[]): Ignore[] {
  return itemsAt(config, 'ignores').map((item) => {
    const rule = stringAt(item, 'rule');
    const globs = stringsOf(valueAt(item, 'files'));
    return {
      at: rule ?? item,
      rule: checkPattern(rule ?? item, rule?.value ?? '', ids),
      coversFile: valueAt(item, 'files')?.kind === 'list' ? globMatcher(globs) : () => true,
      reason: stringAt(item, 'reason')?.value ?? '',
      expires: dayOf(stringAt(item, 'expires')),
      shared,
    };
  });
}

async function policiesOf(
  workspace: Workspace,
  configs: readonly Value[],
): Promise<{ rules: PolicyRule[]; files: string[] }> {
  const policies = configs.flatMap((config) => itemsAt(config, 'policies'));
  if (policies.length === 0) return { rules: [], files: [] };
  return compilePolicies(workspace, policies, configs.at(-1));
}

export async function loadSettings(
  workspace: Workspace,
  source: string | Config | undefined,
  codeRules: readonly Rule[],
): Promise<Settings> {
  const layers: readonly Layer[] = readLayers(workspace, source);
  const configs = layers.filter((layer) => typeof layer !== 'string');
  const strict = layers.findLast((layer) => typeof layer === 'string') === 'strict';
  const policies = await policiesOf(workspace, configs);
  const allRules = [...policies.rules, ...codeRules];
  const ruleIds = allRules.map(({ id }) => id);
  const levels = levelsOf(configs, ruleIds);
  const isOn = ({ id, optIn }: Rule): boolean => (levels.has(id) ? levels.get(id) !== 'off' : strict || !optIn);
  return {
    files: [...configs.map(({ file }) => file.path), ...policies.files],
    rules: allRules.filter(isOn),
    reads: policies.rules.filter(isOn).map(({ on }) => on),
    ruleIds,
    severityOf({ id }, reported) {
      const level = levels.get(id);
      if (level && level !== 'off') return level;
      return strict && reported === 'warning' ? 'error' : reported;
    },
    isExcluded: globMatcher(configs.flatMap((config) => stringsOf(valueAt(config, 'exclude')))),
    ignores: configs.flatMap((config) => ignoresOf(config, config !== configs.at(-1), ruleIds)),
    clusters: [...new Map(configs.flatMap((config) => [...entriesAt(config, 'clusters')])).values()],
  };
}
