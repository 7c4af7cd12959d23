import type { Counts, Report } from '../engine/report.js';
import { countFindings } from '../engine/summarise.js';
import { isAtLeast, type Severity } from '../core/finding.js';
import { count, listOf } from '../core/wording.js';

/** "2 errors and 1 notice", or '' for none. */
export function describeCounts({ errors, warnings, notices }: Counts): string {
  const parts = [
    [errors, 'error'],
    [warnings, 'warning'],
    [notices, 'notice'],
  ] as const;
  return listOf(parts.filter(([amount]) => amount > 0).map(([amount, noun]) => count(amount, noun)));
}

/** A run that had nothing to look at must not read like a clean one. */
export function checkedNothing({ files, findings }: Report): boolean {
  return files.checked.length === 0 && !files.scanned && findings.length === 0;
}

/** The outcome in a few words. */
export function headline(report: Report): string {
  if (report.failedRules) return 'The check is incomplete';
  if (checkedNothing(report)) return 'Nothing to check';
  const nothingFound = report.configuration ? 'No new problems' : 'No problems';
  return describeCounts(countFindings(report.findings)) || nothingFound;
}

/** A sentence for each rule that threw. */
export function ruleFailures({ failedRules = [] }: Report): string[] {
  return failedRules.map(
    ({ rule, error }) => `The rule ${rule} failed (${error}), so its findings may be missing. Please report this bug.`,
  );
}

function filesRead({ files: { checked, scanned }, clusters }: Report): string {
  if (checked.length === 0 && scanned) return `Scanned ${count(scanned.length, 'file')}`;
  const describing = clusters.length > 0 ? ` describing ${count(clusters.length, 'cluster')}` : '';
  const others = scanned ? `; scanned ${count(scanned.length, 'other file')}` : '';
  return `Checked ${count(checked.length, 'file')}${describing}${others}`;
}

/** Sentences that say what was checked, and what the findings leave out. */
export function coverage(report: Report): string {
  const { files, suppressed } = report;
  const existing = describeCounts(report.existing);
  const edited = suppressed.filter(({ editedBy }) => editedBy).length;
  const ignored = suppressed.length - edited;
  const read = checkedNothing(report) ? 'Found no Ansible, Kubernetes or installer files' : filesRead(report);
  const skipped = files.skipped.length > 0 ? `; skipped ${count(files.skipped.length, 'file')}` : '';
  return [
    ...ruleFailures(report),
    existing && `The base already had ${existing}.`,
    ignored > 0 && `Ignores silenced ${count(ignored, 'finding')}.`,
    edited > 0 && `Scripts replace the values of ${count(edited, 'finding')}.`,
    `${read}${skipped}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A sentence for beside the verdict, or '' if every changed configuration file was checked. */
export function uncheckedChanges({ files }: Report, literal: (path: string) => string): string {
  const { changedUnchecked = [] } = files;
  return changedUnchecked.length > 0 ? `Changed but not checked: ${listOf(changedUnchecked.map(literal))}.` : '';
}

export type Threshold = Severity | 'never';

/** The verdict, which no output channel may contradict. */
export function fails({ findings, failedRules }: Report, failOn: Threshold): boolean {
  if (failedRules) return true;
  return failOn !== 'never' && findings.some(({ severity }) => isAtLeast(severity, failOn));
}

export function exitCodeOf(report: Report, failOn: Threshold): number {
  return report.failedRules ? 2 : Number(fails(report, failOn));
}

export const DEFAULTS_USED =
  "The base's configuration is invalid, so the default rules were applied, with no policies.";
