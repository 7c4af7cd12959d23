import { getInput } from '@actions/core';
import { SEVERITIES } from '../core/finding.js';
import { listOf, quote } from '../core/wording.js';
import { DEFAULT_NAME } from '../report/markdown/summary.js';
import type { Threshold } from '../report/totals.js';
import { UsageError } from '../core/usage-error.js';

export interface Inputs {
  readonly token: string;
  readonly paths: readonly string[];
  readonly config: string | undefined;
  readonly failOn: Threshold;
  readonly installers: readonly string[];
  readonly name: string;
  readonly configFrom: 'head' | 'base';
  readonly scope: 'auto' | 'new' | 'all';
  readonly reviewComments: boolean;
  readonly checkRun: boolean;
  readonly summaryComment: boolean;
  readonly resolveThreads: boolean;
  readonly auditIssue: boolean;
  readonly sarifFile: string | undefined;
  readonly maxComments: number;
  readonly repository: string | undefined;
  readonly report: string | undefined;
}

const LONGEST_NAME = 100;

function refuse(input: string, expected: string): never {
  throw new UsageError(`The input ${quote(input)} takes ${expected}, not ${quote(getInput(input))}.`);
}

/** The first choice is the default. */
function choice<T extends string>(input: string, choices: readonly T[]): T {
  const given = getInput(input).toLowerCase();
  return choices.find((candidate) => given === '' || candidate === given) ?? refuse(input, listOf(choices, 'or'));
}

function flag(input: string, byDefault: boolean): boolean {
  return choice(input, [String(byDefault), String(!byDefault)]) === 'true';
}

function matching(input: string, pattern: RegExp, expected: string): string | undefined {
  const given = getInput(input);
  if (given === '') return undefined;
  return pattern.test(given) ? given : refuse(input, expected);
}

function list(input: string, separator: RegExp): string[] {
  return getInput(input)
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** An empty input means its default, so that a reusable workflow can pass on what it was not given. */
export function readInputs(): Inputs {
  return {
    token: getInput('token'),
    paths: list('paths', /\n/),
    config: getInput('config') || undefined,
    failOn: choice('fail-on', [...SEVERITIES, 'never']),
    installers: list('installer', /[\s,]/),
    name:
      matching('name', new RegExp(`^.{1,${LONGEST_NAME}}$`), `one line of at most ${LONGEST_NAME} characters`) ??
      DEFAULT_NAME,
    configFrom: choice('config-from', ['head', 'base']),
    scope: choice('scope', ['auto', 'new', 'all']),
    reviewComments: flag('review-comments', true),
    checkRun: flag('check-run', true),
    summaryComment: flag('summary-comment', true),
    resolveThreads: flag('resolve-threads', false),
    auditIssue: flag('audit-issue', false),
    sarifFile: getInput('sarif-file') || undefined,
    maxComments: Number(matching('max-comments', /^\d+$/, 'a whole number') ?? 25),
    repository: matching('repository', /^[\w.-]+\/[\w.-]+$/, 'OWNER/NAME'),
    report: getInput('report') || undefined,
  };
}
