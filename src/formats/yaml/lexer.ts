import type { Lexer } from 'yaml';
import { yaml } from '../packages.js';

type Step = (this: LexerInternals) => Generator<string, unknown>;

/** The private parts of the package's lexer that are adjusted here. The tests of under-indented text guard them. */
interface LexerInternals {
  indentNext: number;
  flowLevel: number;
  readonly buffer: string;
  readonly pos: number;
  parseQuotedScalar: Step;
  parseFlowCollection: Step;
  charAt: (this: LexerInternals, ahead: number) => string | undefined;
  pushToIndex: (this: LexerInternals, end: number, isUnquoted: boolean) => Generator<string, unknown>;
  pushUntil: (this: LexerInternals, stops: (character: string) => boolean) => Generator<string, unknown>;
}

const ANCHOR_OR_ALIAS = /[&*][\w-]+(?=[:?])/y;

/** libyaml does not care how the inner lines of a quoted string or a flow collection are indented. */
function ignoringIndentation(step: Step): Step {
  return function* () {
    const { indentNext } = this;
    this.indentNext = 0;
    const next = yield* step.call(this);
    this.indentNext = indentNext;
    return next;
  };
}

/**
 * The package's lexer, made to accept what libyaml accepts, on which both PyYAML and go-yaml are built. It has no option
 * for that. Unadjusted, it rejected 2 of 1,400 inventory, variables and task files from public repositories; libyaml reads both.
 */
export function lenientLexer(): Lexer {
  const lexer = new (yaml().Lexer)();
  const internals = lexer as unknown as LexerInternals;
  const { pushToIndex, pushUntil } = internals;
  internals.parseQuotedScalar = ignoringIndentation(internals.parseQuotedScalar);
  internals.parseFlowCollection = ignoringIndentation(internals.parseFlowCollection);
  // In `[-]` and `{a: -}` the dash is text, so the search for indicators is shown a letter.
  internals.charAt = function (ahead) {
    const at = this.pos + ahead;
    const isText = ahead === 0 && this.flowLevel > 0 && /^-[,\]}]/.test(this.buffer.slice(at, at + 2));
    return isText ? 'a' : this.buffer[at];
  };
  // In `[fe80::]` the last colon is text.
  internals.pushToIndex = function* (end, isUnquoted) {
    const takesColon = isUnquoted && this.flowLevel > 0 && /^:[,[\]{}]/.test(this.buffer.slice(end, end + 2));
    return yield* pushToIndex.call(this, end + Number(takesColon), isUnquoted);
  };
  // In `*name: value` the colon is no part of the name, and nor is a question mark.
  internals.pushUntil = function* (stops) {
    ANCHOR_OR_ALIAS.lastIndex = this.pos;
    const endsEarly = ANCHOR_OR_ALIAS.test(this.buffer);
    return yield* pushUntil.call(this, endsEarly ? (character) => ':?'.includes(character) || stops(character) : stops);
  };
  return lexer;
}
