import fc from 'fast-check';
import { builtInRules } from '../../src/engine/rule-list.js';

export type Texts = Record<string, string>;

/** The rules' own examples: between them they hold every kind of file and every kind of fault. */
export const corpus = builtInRules.flatMap(({ id, example }) =>
  example && !example.before && !id.startsWith('config/')
    ? [{ id, files: { ...example.given, ...example.wrong } as Texts }]
    : [],
);

export const mapTexts = <T>(files: Texts, change: (text: string, path: string) => T) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text, path)]));

const SCRAPS = [
  ...': \t\n"\'[]{=#0/.\u00a0\u{1f600}',
  ...'|{{|}}|- |&a |*a|!vault |---\n|<X>|${X}|__proto__'.split('|'),
];
const VALUES = `null [] {} "" 0 -1 1e999 .nan true [[]] [{}] [null] constructor 2024-01-01 :: ::/0 0.0.0.0/0 fd00::/8
  10.0.0.0/33 10.0.0.9-10.0.0.1 v1 v1.99.0 http:// "a,,b" "(" ../.. "{{x}}"`.split(/\s+/);

/** A slip of the fingers mostly breaks the syntax. Another value, or a line lost or doubled, gets as far as the rules. */
export const damage = fc.oneof(
  fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...SCRAPS)).map(([where, length, scrap]) => (line: string) => {
    const at = where % (line.length + 1);
    return line.slice(0, at) + scrap + line.slice(at + (length > 6 ? 0 : length));
  }),
  fc.constantFrom(...VALUES).map((value) => (line: string) => line.replace(/(?<=: |=|- )[^:=]*$/, () => value)),
  fc.constantFrom(
    () => '',
    (line: string) => `${line}\n${line}`,
  ),
);

/** An example with one to three damaged lines. */
export const damaged = fc
  .tuple(fc.constantFrom(...corpus), fc.array(fc.tuple(fc.nat(), fc.nat(), damage), { minLength: 1, maxLength: 3 }))
  .map(([{ files }, edits]) => {
    const changed = { ...files };
    for (const [which, where, change] of edits) {
      const path = Object.keys(files)[which % Object.keys(files).length]!;
      const lines = changed[path]!.split('\n');
      changed[path] = lines.with(where % lines.length, change(lines[where % lines.length]!)).join('\n');
    }
    return { original: files, changed };
  });
