import { groupsOf, measureEach, share } from './figures.js';
import { nameOf, type RealFix } from './samples.js';

interface Place {
  readonly file: string;
  /** Absent where a tool blames the whole file. */
  readonly line?: number | undefined;
}

/** What the findings of every tool have in common. */
export interface Complaint extends Place {
  readonly rule: string;
  readonly message: string;
  readonly related?: readonly Place[];
}

// Numbers are left out, because a fix moves the lines that messages name.
const gist = ({ rule, file, message }: Complaint): string => [rule, file, message.replaceAll(/\d+/g, '#')].join(' ');

/** The one test for every tool: a complaint on the labelled lines, or related to them, that the fix removes. */
export function removedBy<C extends Complaint>(
  fix: RealFix,
  complaintsAt: (revision: string) => readonly C[],
  counts: (complaint: C) => boolean = () => true,
): C | undefined {
  const isLabelled = ({ file, line }: Place): boolean =>
    fix.at.some(
      ({ file: faulty, lines: [first, last] }) =>
        file === faulty && (line === undefined || (first <= line && line <= last)),
    );
  const before = complaintsAt(`${fix.commit}^`);
  const candidates = before.filter(
    (complaint) => counts(complaint) && (isLabelled(complaint) || complaint.related?.some(isLabelled)),
  );
  if (candidates.length === 0) return undefined;
  const after = complaintsAt(fix.commit);
  const times = (complaints: readonly C[], one: C): number =>
    complaints.filter((other) => gist(other) === gist(one)).length;
  return candidates.find((candidate) => times(after, candidate) < times(before, candidate));
}

/** What a tool said of the mistake, if it caught it. */
export type Catcher = (fix: RealFix) => string | undefined;

/** Prints each catch and miss, then the totals. True if every fix was tried. */
export function scoreCatches(fixes: readonly RealFix[], tools: Readonly<Record<string, Catcher>>): boolean {
  const { results, failed } = measureEach(fixes, nameOf, (fix) => {
    const catches = Object.entries(tools).flatMap(([tool, catcher]) => {
      const said = catcher(fix);
      return said === undefined ? [] : [{ tool, said }];
    });
    const name = `${nameOf(fix)} (${fix.kind})`;
    for (const { tool, said } of catches) console.log(`caught ${name}: ${tool} ${said}`);
    if (catches.length === 0) console.log(`missed ${name}: ${fix.what}`);
    return { fix, by: catches.map(({ tool }) => tool) };
  });

  const caught = (some: readonly RealFix[]): string =>
    share(results.filter(({ fix, by }) => by.length > 0 && some.includes(fix)).length, some.length);
  for (const field of ['kind', 'family'] as const) {
    console.log();
    for (const [value, some] of groupsOf(fixes, (fix) => fix[field])) console.log(`${value}: ${caught(some)}`);
  }
  console.log();
  for (const tool of Object.keys(tools))
    console.log(`${tool}: ${share(results.filter(({ by }) => by.includes(tool)).length, fixes.length)}`);
  console.log(`${caught(fixes)} real mistakes caught; ${failed} did not run`);
  return fixes.length > 0 && failed === 0;
}
