import type { Report } from '../engine/report.js';
import { builtInRules } from '../engine/rule-list.js';
import { VERSION } from '../engine/version.js';
import type { Finding, Fix, Range, Severity } from '../core/finding.js';
import { groupBy } from '../core/collections.js';
import { encodePath } from './plain.js';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', notice: 'note' };
/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;

/**
 * The report as SARIF 2.1.0. Silenced findings are left out, because GitHub would show them as open alerts.
 * Help goes into each result, since it speaks of that case.
 */
export function sarifLog({ findings, files }: Report): object {
  const kept = findings.slice(0, MOST_RESULTS);
  const firstOfEachRule = [...groupBy(kept, ({ rule }) => rule).values()].map(([first]) => first);
  const ruleIndex = new Map(firstOfEachRule.map(({ rule }, index) => [rule, index]));
  const notifications = [
    ...(kept.length < findings.length
      ? [
          {
            level: 'warning',
            message: message(`Only the worst ${kept.length} of ${findings.length} findings are listed.`),
          },
        ]
      : []),
    ...files.skipped.map(({ file, reason }) => ({
      level: 'note',
      message: message(`Skipped: ${reason}`),
      locations: [{ physicalLocation: { artifactLocation: artifact(file) } }],
    })),
  ];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: { name: 'cluster-preflight', semanticVersion: VERSION, rules: firstOfEachRule.map(descriptor) },
        },
        columnKind: 'utf16CodeUnits',
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: kept.map((finding) => ({
          ruleId: finding.rule,
          ruleIndex: ruleIndex.get(finding.rule),
          ...result(finding),
        })),
      },
    ],
  };
}

function descriptor({ rule: id, severity, url }: Finding): object {
  const rule = builtInRules.find((candidate) => candidate.id === id);
  const summary = { text: rule?.summary ?? id };
  return {
    id,
    shortDescription: summary,
    fullDescription: summary,
    help: summary,
    helpUri: url,
    defaultConfiguration: { level: LEVELS[rule?.severity ?? severity] },
  };
}

function result(finding: Finding): object {
  return {
    level: LEVELS[finding.severity],
    message: resultMessage(finding),
    locations: [{ physicalLocation: { artifactLocation: artifact(finding.file), region: region(finding) } }],
    relatedLocations: finding.related.map((place, index) => ({
      id: index + 1,
      message: message(place.message),
      physicalLocation: { artifactLocation: artifact(place.file), region: { startLine: place.line } },
    })),
    partialFingerprints: { 'clusterPreflight/v1': finding.fingerprint },
    fixes: finding.fix?.edits.length ? [fixOf(finding.fix)] : undefined,
  };
}

/** Code scanning shows a related place only where the message links to its id. */
function resultMessage({ message: what, help, related }: Finding): object {
  const links = related.map(({ file, line, message: why }, index) => {
    const label = inert(`${file}:${line}`).replace(/[\\[\]]/g, '\\$&');
    return `[${label}](${index + 1}): ${inert(why)}`;
  });
  return { text: [inert(help ? `${what}. ${help}` : what), ...links].join('\n') };
}

function fixOf({ safe, edits }: Fix): object {
  return {
    description: message(safe ? 'The only possible reading.' : 'A guess at what was meant.'),
    artifactChanges: [...groupBy(edits, ({ file }) => file)].map(([file, ofFile]) => ({
      artifactLocation: artifact(file),
      replacements: ofFile.map((edit) => ({ deletedRegion: region(edit), insertedContent: { text: edit.text } })),
    })),
  };
}

/** In a SARIF message `[text](target)` is a link and `{0}` a placeholder. */
function inert(text: string): string {
  return text.replace(/\](?=\()/g, '] ').replace(/\{\d+\}/g, '{$&}');
}

function message(text: string): object {
  return { text: inert(text) };
}

function artifact(file: string): object {
  return { uri: encodePath(file), uriBaseId: '%SRCROOT%' };
}

function region({ line, column, endLine, endColumn }: Range): object {
  return { startLine: line, startColumn: column, endLine, endColumn };
}
