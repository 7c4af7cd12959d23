import type { Finding } from '../core/finding.js';
import { codeBlock } from '../report/markdown/escape.js';
import { explanation, fixDiff, ruleLink, sentence, SEVERITY_LABELS, type Locate } from '../report/markdown/finding.js';
import { marked, type Marker } from './marker.js';
import type { Suggestion } from './suggestion.js';

export const FIXED = 'fixed';
/** One comment that is too long would make GitHub reject the whole review. */
const LONGEST_PARAGRAPH = 12_000;

/** The first line that a reader sees. */
export function headlineOf({ severity, message }: Finding): string {
  const { icon, name } = SEVERITY_LABELS[severity];
  return `${icon} **${name}:** ${sentence(message)}`;
}

export function headlineIn(body: string): string {
  return body.split(/\r?\n/, 2)[1] ?? '';
}

export function findingComment(
  finding: Finding,
  name: string,
  locate: Locate,
  suggestion: Suggestion | undefined,
): string {
  const caution = finding.fix?.safe ? [] : ['Perhaps you meant this. It is a guess, so check it first:'];
  const fix = suggestion ? [...caution, codeBlock('suggestion', suggestion.replacement)] : fixDiff(finding);
  const details = [...explanation(finding, locate), ...fix].map((text) =>
    text.length > LONGEST_PARAGRAPH ? 'The JSON report has more than fits here.' : text,
  );
  const footer = `<sub>${sentence(name)} · ${ruleLink(finding)}</sub>`;
  return marked(
    { kind: 'finding', name, id: finding.fingerprint, rule: finding.rule },
    [headlineOf(finding), ...details, footer].join('\n\n'),
  );
}

/** What a comment becomes once its finding is gone. The suggestion goes, so that nobody commits it late. */
export function closedComment(
  body: string,
  marker: Marker,
  commit: string,
  silencedBecause: string | undefined,
): string {
  const outcome =
    silencedBecause === undefined
      ? `✅ **Fixed** as of ${commit}.`
      : `🔕 **Silenced** as of ${commit}: ${sentence(silencedBecause)}`;
  const message = headlineIn(body).replace(/^\S+ \*\*\w+:\*\* /, '');
  return marked({ ...marker, state: FIXED }, `${outcome}\n\n> ${message}`);
}
