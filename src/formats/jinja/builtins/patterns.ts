import { re2 } from '../../packages.js';
import type { Value } from '../../../core/value.js';
import { giveUp } from '../budget.js';
import { asInteger, asText, isTrue, stringify } from '../python.js';
import type { Site } from '../values.js';
import { taking, type Builtin, type Builtins } from './builtin.js';

const LONGEST_PATTERN = 1000;
const STEPS_TO_COMPILE = 100;
/** What Python and RE2 both accept, and read differently. */
const DISPUTED = /\{,|\[:|\\[QECpPz]/;

interface Match {
  readonly start: number;
  readonly end: number;
  readonly groups: readonly (string | null)[];
}

/** Matches with an engine that takes linear time. What that lacks, such as look-around, is unknown. */
function* matches(
  site: Site,
  text: string,
  source: Value | undefined,
  ...flags: (Value | undefined)[]
): Generator<Match> {
  const pattern = asText(source);
  const [ignoreCase, multiline] = flags.map((flag) => isTrue(flag));
  if (pattern.length > LONGEST_PATTERN || DISPUTED.test(pattern) || /[^ -~\t\r\n]/.test(text)) giveUp();
  // Python's `$` also matches before a final line break.
  if (text.endsWith('\n') && pattern.includes('$') && !multiline) giveUp();
  site.budget.spend(STEPS_TO_COMPILE);
  let compiled;
  try {
    compiled = re2().RE2JS.compile(
      pattern,
      (ignoreCase ? re2().RE2JS.CASE_INSENSITIVE : 0) | (multiline ? re2().RE2JS.MULTILINE : 0),
    );
  } catch (error) {
    if (error instanceof re2().RE2JSException) giveUp();
    throw error;
  }
  const matcher = compiled.matcher(text);
  for (;;) {
    site.budget.spendText((text.length + 1) * (1 + compiled.programSize() / 16));
    if (!matcher.find()) return;
    const groups = Array.from({ length: matcher.groupCount() + 1 }, (_, index) => matcher.group(index));
    yield { start: matcher.start(), end: matcher.end(), groups };
  }
}

function expand(replacement: string, { groups }: Match): string {
  return replacement.replace(
    /\\(?:([1-9]\d?)|g<(\d+)>|([^]?))/g,
    (whole, short?: string, long?: string, other?: string) => {
      if (other === undefined)
        return Number(short ?? long) < groups.length ? (groups[Number(short ?? long)] ?? '') : giveUp();
      return { n: '\n', t: '\t', '\\': '\\' }[other] ?? (/^\W$/.test(other) ? whole : giveUp());
    },
  );
}

function finds(anchored: boolean): Builtin {
  return taking('pattern ignorecase multiline', (call, input, ...rest) => {
    const [first] = matches(call, asText(input), rest[0], rest[1], rest[2]);
    return first !== undefined && (!anchored || first.start === 0);
  });
}

export const PATTERN_TESTS: Builtins = { match: finds(true), search: finds(false), regex: finds(false) };

export const PATTERN_FILTERS: Builtins = {
  regex_replace: taking(
    'pattern replacement ignorecase multiline count',
    (call, input, pattern, replacement, ...rest) => {
      const text = stringify(call, input);
      let [result, done, left] = ['', 0, asInteger(rest[2], 0) || Infinity];
      for (const match of matches(call, text, pattern, rest[0], rest[1])) {
        if (left-- <= 0) break;
        call.budget.spendText(asText(replacement, '').length * (match.end - match.start + 1));
        result += text.slice(done, match.start) + expand(asText(replacement, ''), match);
        done = match.end;
      }
      return result + text.slice(done);
    },
  ),
  regex_search: (call, input) => {
    const [pattern, ...references] = call.positional;
    const flags = [call.keywords.get('ignorecase'), call.keywords.get('multiline')];
    const [match] = matches(call, stringify(call, input), pattern, ...flags);
    if (!match || references.length === 0) return match?.groups[0] ?? null;
    return references.map((reference) => match.groups[Number(/^\\(\d+)$/.exec(asText(reference))?.[1])] ?? giveUp());
  },
  regex_findall: taking('regex multiline ignorecase', (call, input, pattern, multiline, ignoreCase) =>
    [...matches(call, stringify(call, input), pattern, ignoreCase, multiline)].map(({ groups }) =>
      groups.length > 2 ? giveUp() : (groups.at(-1) ?? ''),
    ),
  ),
  regex_escape: taking('', (call, input) => stringify(call, input).replace(/[()[\]{}?*+\-|^$\\.&~# \t\n\r]/g, '\\$&')),
};
