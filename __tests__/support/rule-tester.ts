import { describe, expect, test } from '@jest/globals';
import { check } from '../../src/engine/check.js';
import type { CheckOptions } from '../../src/engine/options.js';
import type { Report } from '../../src/engine/report.js';
import { builtInRules } from '../../src/engine/rule-list.js';
import type { Finding, Severity } from '../../src/core/finding.js';
import { memoryWorkspace, type MemoryEntry } from '../../src/workspace/overlay.js';

export type Files = Record<string, MemoryEntry>;

export interface Scenario {
  files: Files;
  /** The whole base revision, for a rule about changes. */
  before?: Files;
  options?: CheckOptions;
  /** The other rules that report. A finding of any further rule fails the case: one fault gives one finding. */
  also?: string[];
}

export interface InvalidCase extends Scenario {
  /** `file:line` of every finding of the rule. */
  at: string[];
  severity?: Severity;
  message?: RegExp | string;
  help?: RegExp | string;
  /** The files that the rule's fixes change, as they are afterwards. */
  fixed?: Record<string, string>;
}

const scenarioOf = (given: Files | Scenario): Scenario =>
  typeof given.files === 'object' ? (given as Scenario) : { files: given as Files };

/** The same case, in which these other rules must report too. */
export function also(rules: string[], given: Files | Scenario): Scenario {
  return { ...scenarioOf(given), also: rules };
}

export function checkFiles(files: Files, options: CheckOptions = {}): Promise<Report> {
  return check({ workspace: memoryWorkspace(files), ...options });
}

export function checkScenario({ files, before, options }: Scenario): Promise<Report> {
  return checkFiles(files, { ...(before && { base: memoryWorkspace(before) }), ...options });
}

/** Each finding as `severity rule file:line`. */
export function places(report: Pick<Report, 'findings'>): string[] {
  return report.findings.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`);
}

/** The files that the fixes of `findings` change, as they are afterwards. */
export function applyEdits(files: Files, findings: readonly Finding[]): Record<string, string> {
  const workspace = memoryWorkspace(files);
  const changed: Record<string, string> = {};
  const edits = findings.flatMap((finding) => finding.fix?.edits ?? []);
  for (const edit of edits.sort((a, b) => b.line - a.line || b.column - a.column)) {
    const file = workspace.read(edit.file)!;
    const text = changed[edit.file] ?? file.text;
    changed[edit.file] =
      text.slice(0, file.offset(edit)) +
      edit.text +
      text.slice(file.offset({ line: edit.endLine, column: edit.endColumn }));
  }
  return changed;
}

const describeFinding = ({ rule, file, line, message }: Finding): string => `${rule} ${file}:${line}: ${message}`;

export function testRule(
  id: string,
  cases: { valid: Record<string, Files | Scenario>; invalid: Record<string, InvalidCase> },
): void {
  const rule = builtInRules.find((candidate) => candidate.id === id);

  async function findingsOf(scenario: Scenario) {
    expect(rule).toBeDefined();
    const config = rule?.optIn ? { config: { rules: { [id]: rule.severity } } } : {};
    const report = await checkScenario({ ...scenario, options: { ...config, ...scenario.options } });
    const others = report.findings.filter((finding) => finding.rule !== id);
    const expected = scenario.also ?? [];
    expect(others.filter(({ rule }) => !expected.includes(rule)).map(describeFinding)).toEqual([]);
    expect(expected.filter((other) => !others.some(({ rule }) => rule === other))).toEqual([]);
    return { report, findings: report.findings.filter((finding) => finding.rule === id) };
  }

  describe(id, () => {
    test.each(Object.entries(cases.valid))('accepts %s', async (_, given) => {
      const { report, findings } = await findingsOf(scenarioOf(given));
      expect(findings.map(({ message }) => message)).toEqual([]);
      // Silence proves nothing if the files were not even looked at, or could not be read.
      expect(Object.values(report.files).flat()).not.toEqual([]);
      if (!id.startsWith('syntax/'))
        expect(places(report).filter((place) => place.startsWith('error syntax/'))).toEqual([]);
    });

    test.each(Object.entries(cases.invalid))('flags %s', async (_, expected) => {
      const { findings } = await findingsOf(expected);
      expect(findings.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(expected.at.toSorted());
      expect(findings).not.toEqual([]);
      if (expected.severity)
        expect([...new Set(findings.map(({ severity }) => severity))]).toEqual([expected.severity]);
      if (expected.message) expect(findings.map(({ message }) => message).join('\n')).toMatch(expected.message);
      if (expected.help) expect(findings.map(({ help }) => help).join('\n')).toMatch(expected.help);
      if (expected.fixed) expect(applyEdits(expected.files, findings)).toEqual(expected.fixed);
    });
  });
}
