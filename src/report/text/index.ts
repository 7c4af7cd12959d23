import { groupBy } from '../../core/collections.js';
import type { PlanEntry, Report } from '../../engine/report.js';
import type { Finding } from '../../core/finding.js';
import { count } from '../../core/wording.js';
import { inertInLogs, visible } from '../plain.js';
import { planPhrases, planStatus } from '../plan.js';
import { checkedNothing, coverage, headline, uncheckedChanges, DEFAULTS_USED } from '../totals.js';
import { unknownsByFile } from '../unknowns.js';
import { frame } from './frame.js';
import { palette, type Paint } from './palette.js';

export interface TextOptions {
  /** Colour the text format for a terminal. */
  readonly colour?: boolean;
}

const MOST_SKIPPED = 10;
const MOST_PHRASES = 50;

/** Findings with their code frames, and nothing about the run. */
export function formatFindings(findings: readonly Finding[], { colour = false }: TextOptions = {}): string {
  const paint = palette(colour);
  return inertInLogs(findings.map((finding) => `${frame(finding, paint)}\n`).join('\n'));
}

export function formatText(report: Report, { colour = false }: TextOptions = {}): string {
  const paint = palette(colour);
  const tone = report.failedRules
    ? 'error'
    : (report.findings[0]?.severity ?? (checkedNothing(report) ? 'warning' : 'good'));
  const skipped = skippedLines(report.files.skipped);
  const edited = report.suppressed
    .filter(({ editedBy }) => editedBy)
    .map(({ file, line, rule, reason }) => `${file}:${line}: ${rule} (${reason})`);
  const unjudged = [...edited, ...unknownsByFile(report).map(({ file, words }) => `${file}: ${words}`)];
  const blocks = [
    ...report.findings.map((finding) => frame(finding, paint)),
    ...report.changes.map((entry) => planBlock(entry, paint)),
    configurationBlock(report, paint),
    unjudged.length > 0 && block(paint('strong', 'not judged:'), unjudged, MOST_SKIPPED),
    skipped.length > 0 && block(paint('strong', 'skipped:'), skipped, MOST_SKIPPED),
    uncheckedChanges(report, visible),
    `${paint(tone, `${headline(report)}.`)} ${coverage(report)}`,
  ];
  return inertInLogs(`${blocks.filter(Boolean).join('\n\n')}\n`);
}

/** In a long list, each reason gets one line and the rarest come first, so that chart templates cannot hide a typo. */
function skippedLines(skipped: Report['files']['skipped']): string[] {
  if (skipped.length <= MOST_SKIPPED) return skipped.map(({ file, reason }) => `${file}: ${reason}`);
  return [...groupBy(skipped, ({ reason }) => reason)]
    .sort(([, left], [, right]) => left.length - right.length)
    .map(([reason, [{ file }, ...others]]) =>
      others.length > 0 ? `${file} and ${others.length} like it: ${reason}` : `${file}: ${reason}`,
    );
}

function block(heading: string, items: readonly string[], most: number): string {
  const rest = items.length > most ? [`  and ${items.length - most} more; --format json lists them all`] : [];
  return [heading, ...items.slice(0, most).map((item) => `  - ${visible(item)}`), ...rest].join('\n');
}

function planBlock(entry: PlanEntry, paint: Paint): string {
  const subject = entry.path && entry.path !== entry.name ? `${entry.name} (${entry.path})` : entry.name;
  const heading = `${paint('strong', 'plan:')} ${entry.kind} ${visible(subject)}${planStatus(entry)}`;
  return block(heading, planPhrases(entry, String), MOST_PHRASES);
}

function configurationBlock({ configuration }: Report, paint: Paint): string {
  const { changed = false, silenced = [], defaultsUsed } = configuration ?? {};
  if (defaultsUsed) return `${paint('strong', 'configuration:')} ${DEFAULTS_USED}`;
  if (!changed && silenced.length === 0) return '';
  const effects = [changed && 'edits it', silenced.length > 0 && `newly silences ${count(silenced.length, 'finding')}`];
  return block(
    `${paint('strong', 'configuration:')} this change ${effects.filter(Boolean).join(' and ')}`,
    silenced.map(({ file, line, rule, message, reason }) => `${file}:${line}: ${rule}: ${message} (${reason})`),
    MOST_PHRASES,
  );
}
