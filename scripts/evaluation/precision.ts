import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Finding } from '../../src/index.js';
import type { Clones } from './clones.js';
import { groupsOf, measureEach, median, share } from './figures.js';
import { check } from './product.js';
import { nameOf, verdicts, type Repository, type Verdict } from './samples.js';

const FINDINGS_FILE = fileURLToPath(new URL('../../.build/evaluation/findings.jsonl', import.meta.url));
const SAMPLE_OF_EACH_RULE = 5;

interface Judged extends Finding {
  readonly repo: string;
  readonly verdict: Verdict['verdict'] | undefined;
}

const withVerdict = (findings: readonly Judged[], verdict: Judged['verdict']): number =>
  findings.filter((finding) => finding.verdict === verdict).length;

const tally = (findings: readonly Judged[]): string =>
  (['useful', 'ignorable', 'false', undefined] as const)
    .map((verdict) => `${withVerdict(findings, verdict)} ${verdict ?? 'unread'}`)
    .join(', ');

/** A fingerprint is a hash, so this order is random, yet the same in every run. */
const sampleOf = (findings: readonly Judged[]): Judged[] =>
  findings.toSorted((a, b) => a.fingerprint.localeCompare(b.fingerprint, 'en')).slice(0, SAMPLE_OF_EACH_RULE);

/** What does a full check say of repositories as they stand? True if nothing crashed and no error is known to be false. */
export function precision(clones: Clones, repositories: readonly Repository[]): boolean {
  const known = new Map(verdicts().map(({ repo, fingerprint, verdict }) => [`${repo} ${fingerprint}`, verdict]));
  const { results, failed } = measureEach(repositories, nameOf, ({ repo, commit, family }) => {
    const findings = clones
      .at(repo, commit, check)
      .findings.map((finding): Judged => ({ repo, ...finding, verdict: known.get(`${repo} ${finding.fingerprint}`) }));
    const errors = findings.filter(({ severity }) => severity === 'error');
    const warnings = findings.filter(({ severity }) => severity === 'warning');
    console.log(`${repo} (${family}): ${errors.length} errors, ${warnings.length} warnings`);
    return { family, findings, errors, warnings };
  });

  const findings = results.flatMap((result) => result.findings);
  const errors = results.flatMap((result) => result.errors);
  const warnings = results.flatMap((result) => result.warnings);
  const sample = groupsOf(warnings, ({ rule }) => rule).flatMap(([, ofRule]) => sampleOf(ofRule));
  const toRead = new Set([...errors, ...sample]);
  mkdirSync(dirname(FINDINGS_FILE), { recursive: true });
  writeFileSync(
    FINDINGS_FILE,
    findings.map((finding) => `${JSON.stringify({ toRead: toRead.has(finding), ...finding })}\n`).join(''),
  );

  console.log();
  for (const [rule, some] of groupsOf(findings, ({ severity, rule }) => `${severity} ${rule}`)) {
    const read = some.filter((finding) => toRead.has(finding));
    const spread = new Set(some.map(({ repo }) => repo)).size;
    console.log(`${rule}: ${some.length} in ${spread} repositories${read.length === 0 ? '' : `; ${tally(read)}`}`);
  }
  console.log();
  for (const [family, some] of [...groupsOf(results, (result) => result.family), ['all', results] as const]) {
    const failing = some.filter((result) => result.errors.length > 0).length;
    console.log(
      `${family}: an error in ${share(failing, some.length)}; a median of ${median(some.map((result) => result.warnings.length))} warnings`,
    );
  }
  console.log(`\n${failed} crashed or did not run`);
  console.log(`${errors.length} errors: ${tally(errors)}`);
  console.log(
    `${warnings.length} warnings; in a sample of up to ${SAMPLE_OF_EACH_RULE} of each rule: ${tally(sample)}`,
  );
  console.log(`Every finding is in ${FINDINGS_FILE}. Those with "toRead" need an entry in verdicts.json.`);
  return repositories.length > 0 && failed === 0 && withVerdict(errors, 'false') === 0;
}
