import type { Diagnostic } from '../../../core/diagnostic.js';
import { lazy } from '../../../core/collections.js';
import type { Problem } from '../../problem.js';
import { READERS } from '../dialects.js';
import type { Malformed } from '../syntax.js';
import { foreignLine, pastedCharacter, tabAfterDash } from './character-repairs.js';
import { hasAnotherReading } from './doubt.js';
import { Excerpt, type DocumentText, type Line } from './excerpt.js';
import { slippedIndent, tabIndent } from './indent-repairs.js';
import { missingColon, missingDash, missingSpace, strayDash } from './key-repairs.js';
import { contentAfter, contentBefore, isDash, type Repair, type Repairer, type Scene } from './repair.js';
import { missingComma, unclosedBracket, unclosedQuote, unquotedTemplate, unquotedText } from './value-repairs.js';

/** The more telling the sign, the earlier: almost any text parses once it is quoted or moved. */
const REPAIRERS: readonly Repairer[] = [
  foreignLine,
  pastedCharacter,
  tabIndent,
  tabAfterDash,
  unquotedTemplate,
  unclosedQuote,
  unclosedBracket,
  missingSpace,
  missingDash,
  missingComma,
  missingColon,
  slippedIndent,
  strayDash,
  unquotedText,
];

const REACH = 20;
/** Bounds on the work of one diagnosis, in characters. Beyond them the parser's own position and reason stand. */
const LONGEST_STRETCH = 4000;
const LONGEST_LINE = 1000;
const LARGEST_EXCERPT = 20_000;
const MOST_TRIALS = 80;

/** The lines that may be at fault, likeliest first. A parser notices a typo on the next line, or where its block ends. */
function suspects(excerpt: Excerpt, { offset, opened }: Malformed): Line[] {
  const blamed = excerpt.lineOf(offset);
  if (!blamed) return [];
  const above = contentBefore(excerpt, blamed);
  // A list may share the column of its key.
  const holds = (outer: Line, inner: Line): boolean =>
    inner.indent > outer.indent || (inner.indent === outer.indent && isDash(inner) && !isDash(outer));
  const chain = above.filter((line, rank) => above.slice(0, rank).every((inner) => holds(line, inner)));
  const below = contentAfter(excerpt, blamed).slice(0, 2);
  // The package may blame the end of the line above the one that does not fit.
  const column = Math.min(blamed.indent, below[0]?.indent ?? Infinity);
  const ancestors = chain.filter((_, rank) => (chain[rank - 1]?.indent ?? Infinity) >= column);
  const opener = opened === undefined ? undefined : excerpt.lineOf(opened);
  const lines = [opener, blamed, above[0], ...below, above[1], ...ancestors];
  return [...new Set(lines)].flatMap((line) => (line && line.text.length <= LONGEST_LINE ? [line] : []));
}

interface Trial {
  readonly repair: Repair;
  /** The line of the excerpt at which the next flaw lies; `Infinity` if there is none. */
  readonly reach: number;
}

function reachOf(excerpt: Excerpt, flaw: Malformed | undefined): number {
  return flaw ? (excerpt.lineOf(flaw.opened ?? flaw.offset)?.index ?? 0) : Infinity;
}

/** The repair after which the text parses furthest. It is safe only if no other edit of its kind does as well. */
function bestRepair(scene: Scene, flaw: Malformed): Repair | undefined {
  const { excerpt } = scene;
  const lines = suspects(excerpt, flaw);
  const stuckAt = reachOf(excerpt, flaw);
  let trialsLeft = MOST_TRIALS;
  let best: Trial | undefined;
  for (const repairer of REPAIRERS) {
    const repairs = lines
      .flatMap((line) => repairer(line, scene))
      .sort((left, right) => (right.merit ?? 0) - (left.merit ?? 0));
    const trials = repairs
      .slice(0, trialsLeft)
      .map((repair): Trial => ({ repair, reach: reachOf(excerpt, excerpt.flaw(repair.edits)) }))
      .filter(({ repair, reach }) => reach > Math.max(stuckAt, repair.line.index))
      .sort((left, right) => Number(right.reach > left.reach) - Number(right.reach < left.reach));
    trialsLeft = Math.max(0, trialsLeft - repairs.length);
    const [first, second] = trials;
    if (!first || (best && best.reach >= first.reach)) continue;
    const isGuess = second?.reach === first.reach || (first.reach < Infinity && first.repair.merit !== undefined);
    best = isGuess && first.repair.fix === 'safe' ? { ...first, repair: { ...first.repair, fix: 'unsafe' } } : first;
    if (best.reach === Infinity) break;
  }
  return best?.repair;
}

function explain(document: DocumentText, flaw: Malformed): Diagnostic {
  const { file, text } = document;
  const from = flaw.opened ?? flaw.offset;
  const excerpt = new Excerpt(document, from, flaw.offset - from > LONGEST_STRETCH ? from : flaw.offset, REACH);
  const again = excerpt.size > LARGEST_EXCERPT ? undefined : excerpt.flaw();
  const isSameFlaw = again && reachOf(excerpt, again) === reachOf(excerpt, flaw);
  const repair = isSameFlaw ? bestRepair({ file, excerpt }, again) : undefined;
  if (!repair) {
    const start = Math.min(flaw.offset, Math.max(document.start, text.trimEnd().length - 1));
    const related =
      flaw.opened === undefined
        ? undefined
        : [{ at: file.span(flaw.opened, flaw.opened + 1), message: 'The value that it belongs to opens here' }];
    return {
      at: file.span(start, Math.min(start + 1, text.length)),
      message: flaw.reason,
      related,
    };
  }
  const safe = repair.fix === 'safe' && !hasAnotherReading(repair, { file, excerpt }, document.dialect);
  const edits = repair.edits.map(({ line, from: start, to, text: replacement }) => ({
    at: file.span(line.start + start, line.start + to),
    text: replacement,
  }));
  return {
    at: file.span(repair.line.start + repair.from, repair.line.start + repair.to),
    message: repair.message,
    fix: repair.fix === 'none' ? undefined : { safe, edits },
  };
}

/**
 * Explains a flaw on the line that a person must edit, by trying small edits and parsing again.
 * That work waits until someone asks: most files that do not parse are templates, and are skipped.
 */
export function diagnose(document: DocumentText, flaw: Malformed): Problem {
  const explained = lazy(() => explain(document, flaw));
  return {
    kind: 'yaml',
    help: READERS[document.dialect].symptom,
    get at() {
      return explained().at;
    },
    get message() {
      return explained().message;
    },
    get fix() {
      return explained().fix;
    },
    get related() {
      return explained().related;
    },
  };
}

/** A flaw close to `offset`, found without parsing the whole of a large document that is sound up to there. */
export function flawNear(document: DocumentText, offset: number): Malformed | undefined {
  const excerpt = new Excerpt(document, offset, offset, REACH * 10);
  const flaw = excerpt.size > LARGEST_EXCERPT * 10 ? undefined : excerpt.flaw();
  if (!flaw) return undefined;
  // The cut itself breaks a quote or bracket that is open there, and any flaw well above `offset` is of the cut's making.
  const line = excerpt.lineOf(flaw.offset)?.index ?? 0;
  const opener = document.text.charAt(flaw.opened ?? -1);
  const isNeverClosed = /["']/.test(opener) && !document.text.includes(opener, flaw.offset);
  const isAtCut = excerpt.isCut && line >= excerpt.lines.length - 2 && !isNeverClosed;
  return isAtCut || reachOf(excerpt, flaw) < (excerpt.lineOf(offset)?.index ?? 0) - REACH ? undefined : flaw;
}
