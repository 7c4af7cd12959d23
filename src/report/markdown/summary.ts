import type { PlanEntry, Report } from '../../engine/report.js';
import type { Finding } from '../../core/finding.js';
import { count } from '../../core/wording.js';
import { fleetSections } from '../fleet/markdown.js';
import { planPhrases, planStatus } from '../plan.js';
import {
  checkedNothing,
  coverage,
  fails,
  headline,
  uncheckedChanges,
  DEFAULTS_USED,
  type Threshold,
} from '../totals.js';
import { unknownsByFile } from '../unknowns.js';
import { clusterCard } from './cluster.js';
import { code } from './escape.js';
import { findingInFull, findingItem, sentence, UNLINKED, type Locate } from './finding.js';
import { collapsed, fit, type Section } from './sections.js';

export interface SummaryOptions {
  readonly name?: string;
  readonly failOn?: Threshold;
  readonly locate?: Locate;
  /** What the reader should know about the run itself, as Markdown. */
  readonly notes?: readonly string[];
}

export const DEFAULT_NAME = 'cluster-preflight';
const JOB_SUMMARY_BYTES = 1024 * 1024;
const MOST_IN_FULL = 25;
const MOST_PLAN_PHRASES = 40;
const MOST_OPEN_PLANS = 10;
const MOST_OPEN_CLUSTERS = 3;
/** Each diagram is a frame that the browser must lay out. */
const MOST_DIAGRAMS = 10;

/** The verdict, what was checked, and any notes on the run. */
export function verdictSection(report: Report, options: SummaryOptions): Section {
  const { name = DEFAULT_NAME, failOn = 'error', notes = [] } = options;
  const doubtful = checkedNothing(report) || fails(report, 'warning');
  const icon = fails(report, failOn) ? '❌' : doubtful ? '⚠️' : '✅';
  const note = notes.length > 0 ? [`> [!NOTE]\n${notes.map((text) => `> ${text}`).join('\n>\n')}`] : [];
  const heading = `## ${icon} ${sentence(name)}: ${headline(report)}`;
  return { opening: [heading, coverage(report), uncheckedChanges(report, code), ...note].filter(Boolean).join('\n\n') };
}

/** The worst findings in full, and the rest a line each. */
export function findingSections(
  heading: string,
  findings: readonly Finding[],
  locate: Locate,
  mostInFull = MOST_IN_FULL,
): Section[] {
  if (findings.length === 0) return [];
  const rest = findings.slice(mostInFull).map((finding) => findingItem(finding, locate));
  return [
    {
      opening: `### ${heading}`,
      items: findings.slice(0, mostInFull).map((finding) => findingInFull(finding, locate)),
    },
    ...(rest.length > 0 ? [collapsed(count(rest.length, 'more finding'), { items: rest, separator: '\n' })] : []),
  ];
}

function planItem(entry: PlanEntry): string {
  const phrases = planPhrases(entry, code);
  const rest = phrases.length > MOST_PLAN_PHRASES ? [`and ${phrases.length - MOST_PLAN_PHRASES} more`] : [];
  const where = entry.path && entry.path !== entry.name ? ` (${code(entry.path)})` : '';
  const subject = `${entry.kind === 'cluster' ? 'Cluster' : 'Inventory'} **${code(entry.name)}**${where}`;
  return [
    `${subject}${planStatus(entry)}${phrases.length > 0 ? ':' : '.'}`,
    ...[...phrases.slice(0, MOST_PLAN_PHRASES), ...rest].map((phrase) => `- ${phrase}`),
  ].join('\n');
}

/** What the change does to the clusters, and to the check itself. */
export function changeSections({ changes, configuration }: Report, locate: Locate): Section[] {
  const plans = changes.map(planItem);
  const rest = plans.slice(MOST_OPEN_PLANS);
  const { changed = false, silenced = [] } = configuration ?? {};
  const silences =
    silenced.length > 0 ? `newly silences ${count(silenced.length, 'finding')}:` : 'silences nothing new.';
  return [
    plans.length > 0 && { opening: '### Plan', items: plans.slice(0, MOST_OPEN_PLANS) },
    rest.length > 0 && collapsed(`${rest.length} more`, { items: rest }),
    configuration?.defaultsUsed === true && { opening: `> [!WARNING]\n> ${DEFAULTS_USED}`, items: [] },
    (changed || silenced.length > 0) && {
      opening: `### Configuration\n\nThis change ${changed ? 'edits the configuration of the check, and ' : ''}${silences}`,
      items: silenced.map((finding) => silencedItem(finding, locate)),
      separator: '\n',
    },
  ].filter((section) => section !== false);
}

function silencedItem(finding: Report['suppressed'][number], locate: Locate): string {
  return `${findingItem(finding, locate, '🔕')}<br>Reason: ${sentence(finding.reason)}`;
}

function scopeSections(report: Report, locate: Locate): Section[] {
  const { changes, clusters, files, suppressed } = report;
  const unknowns = unknownsByFile(report).map(({ file, words }) => `- ${code(file)}: ${sentence(words)}`);
  const touched = new Set(changes.map(({ path }) => path));
  const touchedFirst = clusters.toSorted(
    (left, right) => Number(touched.has(right.path)) - Number(touched.has(left.path)),
  );
  const cards = touchedFirst.map((cluster, index) => clusterCard(cluster, locate, index < MOST_DIAGRAMS));
  const list = (label: string, items: readonly string[]): Section[] =>
    items.length > 0 ? [collapsed(label, { items, separator: '\n' })] : [];
  return [
    ...(cards.length > 0 ? [{ opening: '### Clusters', items: cards.slice(0, MOST_OPEN_CLUSTERS) }] : []),
    ...(cards.length > MOST_OPEN_CLUSTERS
      ? [
          collapsed(count(cards.length - MOST_OPEN_CLUSTERS, 'more cluster'), {
            items: cards.slice(MOST_OPEN_CLUSTERS),
          }),
        ]
      : []),
    ...list(
      `Silenced ${count(suppressed.length, 'finding')}`,
      suppressed.map((finding) => silencedItem(finding, locate)),
    ),
    ...list(`Unknown values in ${count(unknowns.length, 'file')}`, unknowns),
    ...list(
      `Skipped ${count(files.skipped.length, 'file')}`,
      files.skipped.map(({ file, reason }) => `- ${code(file)}: ${sentence(reason)}`),
    ),
    ...list(
      `Checked ${count(files.checked.length, 'file')}`,
      files.checked.map(({ file, kind }) => `- ${code(file)}: ${sentence(kind)}`),
    ),
  ];
}

/** The whole report, as the job summary shows it. */
export function fullSummary(report: Report, options: SummaryOptions): string {
  const { locate = UNLINKED } = options;
  return fit(
    [
      verdictSection(report, options),
      ...fleetSections(report.fleet, locate),
      ...findingSections('Findings', report.findings, locate),
      ...changeSections(report, locate),
      ...scopeSections(report, locate),
    ],
    JOB_SUMMARY_BYTES,
  );
}
