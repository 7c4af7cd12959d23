import { lstatSync, readFileSync } from 'node:fs';
import type { Finding, Range } from '../core/finding.js';
import { LIMITS } from '../core/limits.js';
import { UsageError } from '../core/usage-error.js';
import { quote } from '../core/wording.js';
import type { Report } from '../engine/report.js';
import { builtInRules, manualEntryOf } from '../engine/rule-list.js';
import validateReport from '../formats/schema/compiled/report.js';
import { linesTouched } from '../report/edited-lines.js';
import { fromWorkspace } from './folders.js';

const MOST_BYTES = 16 * 2 ** 20;
/** About 20,000 findings. Each value can be wrong in several ways, and the validator lists them all. */
const MOST_VALUES = 500_000;
const LONGEST_ID = 200;
const MOST_FIXED_LINES = 1000;
const OUR_LINKS = new Map(builtInRules.map((rule) => [rule.id, manualEntryOf(rule)]));

function parse(path: string): unknown {
  // A link could lead to a file of the runner's.
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry?.isFile()) throw new Error(entry ? 'it is not a regular file' : 'there is no such file');
  if (entry.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 2 ** 20} MiB`);
  let values = 0;
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)), (_, value: unknown) => {
      if ((values += 1) > MOST_VALUES) throw new RangeError();
      // Half a surrogate pair cannot be part of a link.
      return typeof value === 'string' ? value.replace(/\p{Cs}/gu, '\ufffd') : value;
    });
  } catch (error) {
    // The parser's own message would quote the file.
    throw new Error(error instanceof RangeError ? 'it holds too many values' : 'it is not JSON', { cause: error });
  }
}

function requireSchema(data: unknown): Report {
  if (validateReport(data)) return data as Report;
  const [first] = validateReport.errors ?? [];
  throw new Error(`it is not a report of version 1 (see ${quote(first?.instancePath || '/')})`);
}

/** A path with ".." in it would make a link to another repository. */
const isInside = (path: string): boolean => !path.startsWith('/') && !path.split('/').includes('..');

function isValidRange({ file, line, column, endLine, endColumn }: Range): boolean {
  return isInside(file) && line <= endLine && Math.max(endLine, column, endColumn) <= LIMITS.fileBytes;
}

function checked<T extends Finding>(finding: T, keepsLinks: boolean): T {
  const { rule, fingerprint, related, fix, url } = finding;
  const isPossible =
    [finding, ...(fix?.edits ?? [])].every(isValidRange) &&
    related.every(({ file }) => isInside(file)) &&
    Math.max(rule.length, fingerprint.length) <= LONGEST_ID;
  if (!isPossible) throw new Error('a finding has a place or an id that no check gives');
  const { first, last } = linesTouched(fix?.edits ?? []);
  return {
    ...finding,
    url: keepsLinks ? url : OUR_LINKS.get(rule),
    fix: last - first < MOST_FIXED_LINES ? fix : undefined,
  };
}

function sanitised(report: Report, keepsLinks: boolean): Report {
  const { findings, suppressed, configuration, clusters, failedRules } = report;
  const all = <T extends Finding>(list: readonly T[]): T[] => list.map((finding) => checked(finding, keepsLinks));
  if (!clusters.every(({ path, evidence }) => isInside(path) && isInside(evidence?.file ?? '')))
    throw new Error('a cluster lies outside the repository');
  return {
    ...report,
    findings: all(findings),
    suppressed: all(suppressed),
    configuration: configuration && { ...configuration, silenced: all(configuration.silenced) },
    // These words are printed as our own.
    failedRules: failedRules?.slice(0, OUR_LINKS.size).map(({ rule }) => ({
      rule: OUR_LINKS.has(rule) ? rule : 'of another release',
      error: 'see the run that made the report',
    })),
  };
}

/**
 * A report that was made elsewhere, perhaps by a stranger's pull request.
 * Its own links to the pages of rules are kept only with `keepsLinks`.
 */
export function readGivenReport(path: string, keepsLinks: boolean): Report {
  try {
    return sanitised(requireSchema(parse(fromWorkspace(path))), keepsLinks);
  } catch (error) {
    throw new UsageError(`The report ${quote(path)} cannot be posted: ${(error as Error).message}.`);
  }
}
