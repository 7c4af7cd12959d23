import { testRule, type Files, type InvalidCase } from './rule-tester.js';

const MARK = '#!';

/** Files in which `#!` ends each line that must have a finding, with what else is expected of the findings. */
type Marked = Files | readonly [Files, Omit<InvalidCase, 'files' | 'at'>];

export function markedLines(files: Files): string[] {
  return Object.entries(files).flatMap(([path, text]) =>
    String(text)
      .split('\n')
      .flatMap((line, index) => (line.endsWith(MARK) ? `${path}:${index + 1}` : [])),
  );
}

/** As `testRule`; a case is invalid if it has a marked line. */
export function testMarked(id: string, cases: Record<string, Marked>): void {
  const all = Object.entries(cases).map(([name, given]) => {
    const [files, expected] = Array.isArray(given) ? given : [given, {}];
    return [name, { files, at: markedLines(files), ...expected }] as const;
  });
  testRule(id, {
    valid: Object.fromEntries(all.filter(([, { at }]) => at.length === 0)),
    invalid: Object.fromEntries(all.filter(([, { at }]) => at.length > 0)),
  });
}
