import { posix } from 'node:path';
import type { Span } from '../../core/source-file.js';
import { ROOT, wordOf, type Invocation, type Piece, type Redirection, type Word } from './invocation.js';
import { absolute, pathsOf } from './paths.js';
import { tokenize, type Heredoc, type Host, type Part, type Token, type WordToken } from './tokens.js';

/** What a script starts with. */
export interface ShellState {
  readonly cwd: readonly string[];
  readonly variables?: ReadonlyMap<string, string>;
  readonly host?: Host;
}

/** A subshell, a group, a loop, a branch or a function's body. */
interface Block {
  readonly name?: string;
  /** Where to return to when a subshell ends. */
  readonly cwd?: readonly string[];
  isDead?: boolean;
}

const OPENERS = new Set(['{', 'if', 'while', 'until', 'for', 'case', 'select']);
const CLOSERS = new Set(['}', 'fi', 'done', 'esac']);
const OTHER_KEYWORDS = new Set(['then', 'do', 'else', 'elif', '!']);
const DECLARATIONS = new Set(['export', 'local', 'declare', 'readonly']);
/** Programs that run the rest of their line, each with its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({ sudo: /^-[ugCp]$/, env: /^-u$/, exec: /^-a$/, nice: /^-n$/, time: /^-o$/, nohup: /^$/ }),
);
const ASSIGNMENT = /^([A-Za-z_]\w*)=/;
/** Variables can double one another. */
export const LONGEST_EXPANSION = 4096;
const DEEPEST_BLOCK = 100;
const MOST_LOOP_VALUES = 50;
const LONGEST_FOLDER = 255;

/** The word if it is written with no quotes or expansions, as a keyword must be. */
function bareText(token: Token | undefined): string {
  return token?.kind === 'word' ? token.file.text.slice(token.start, token.end) : '';
}

/** Follows a script from top to bottom, through every branch, and keeps its variables and its folder. */
class Walk {
  readonly found: Invocation[] = [];
  private cwd: readonly string[];
  /** A loop's variable has several values. */
  private readonly variables = new Map<string, readonly (readonly Piece[])[]>();
  private readonly blocks: Block[] = [];
  private readonly pushed: (readonly string[])[] = [];
  private hasExited = false;
  private nextFunction: string | undefined;

  constructor({ cwd, variables = new Map<string, string>() }: ShellState) {
    this.cwd = cwd;
    for (const [name, text] of variables) this.variables.set(name, [[{ text, kind: 'expanded' }]]);
  }

  /** Gives the last command. */
  run(tokens: readonly Token[]): Invocation | undefined {
    let last: Invocation | undefined;
    let before = '\n';
    let start = 0;
    for (let index = 0; index <= tokens.length && this.blocks.length <= DEEPEST_BLOCK; index += 1) {
      const token = tokens[index] ?? { kind: 'control', text: '\n' };
      if (token.kind !== 'control') continue;
      const words = tokens.slice(start, index);
      const next = tokens[index + 1];
      start = index + 1;
      if (token.text === '(' && next?.kind === 'control' && next.text === ')') {
        this.nextFunction = bareText(words.at(-1));
        index += 1;
        start += 1;
        continue;
      }
      // A line may break after `|` or `&&`.
      if (words.length === 0 && token.text === '\n') continue;
      const isCasePattern = token.text === ')' && !this.blocks.at(-1)?.cwd;
      const rest = this.afterKeywords(words);
      if (!isCasePattern) last = this.command(rest, before, last) ?? last;
      if (token.text === '(') this.open({ cwd: this.cwd });
      if (token.text === ')' && !isCasePattern) this.cwd = this.blocks.pop()?.cwd ?? this.cwd;
      before = token.text;
    }
    return last;
  }

  private open(block: Block): void {
    this.blocks.push({ ...block, name: this.nextFunction });
    this.nextFunction = undefined;
  }

  private afterKeywords(tokens: readonly Token[]): readonly Token[] {
    for (let index = 0; index < tokens.length; index += 1) {
      const [keyword, next] = [bareText(tokens[index]), bareText(tokens[index + 1])];
      const block = this.blocks.at(-1);
      if (keyword === 'function') [this.nextFunction, index] = [next, index + 1];
      else if (OPENERS.has(keyword)) this.open({ isDead: /^(if|while)$/.test(keyword) && next === 'false' });
      else if (CLOSERS.has(keyword)) this.blocks.pop();
      else if (!OTHER_KEYWORDS.has(keyword)) return tokens.slice(index);
      if (block && /^(else|elif)$/.test(keyword)) block.isDead = false;
      if (keyword === 'for') {
        const items = tokens.slice(index + 3).flatMap((token) => (token.kind === 'word' ? this.words(token) : []));
        this.variables.set(
          next,
          items.slice(0, MOST_LOOP_VALUES).map(({ pieces }) => pieces),
        );
      }
      if (/^(for|case|select)$/.test(keyword)) break;
    }
    return [];
  }

  private command(tokens: readonly Token[], before: string, previous: Invocation | undefined): Invocation | undefined {
    const env = new Map<string, Word>();
    const redirections: Redirection[] = [];
    const argv: Word[] = [];
    let heredoc: Heredoc | undefined;
    let wrapper: RegExp | undefined;
    for (const [index, token] of tokens.entries()) {
      if (token.kind === 'heredoc') heredoc = token.heredoc;
      if (token.kind !== 'word') continue;
      const [text, earlier] = [bareText(token), tokens[index - 1]];
      const name = ASSIGNMENT.exec(text)?.[1];
      if (earlier?.kind === 'redirection') redirections.push({ operator: earlier.text, target: this.word(token) });
      else if (argv.length > 0) argv.push(...this.words(token));
      else if (name !== undefined) env.set(name, this.word(token, name.length + 1));
      else if (WRAPPERS.has(text) || DECLARATIONS.has(text)) wrapper = WRAPPERS.get(text) ?? /^$/;
      else if (!wrapper || !(text.startsWith('-') || (earlier?.kind === 'word' && wrapper.test(bareText(earlier)))))
        argv.push(...this.words(token));
    }
    if (this.hasExited || this.blocks.some(({ isDead }) => isDead)) return undefined;
    const [first] = argv;
    if (!first) {
      for (const [name, { pieces }] of env) this.variables.set(name, [pieces]);
      return undefined;
    }
    const invocation: Invocation = {
      program: posix.basename(first.text),
      argv,
      cwd: this.cwd,
      at: { ...first.at, end: argv.at(-1)?.at.end ?? first.at.end },
      env,
      redirections,
      heredoc,
      pipedFrom: /^\|&?$/.test(before) ? previous : undefined,
      inFunction: this.blocks.findLast(({ name }) => name)?.name,
    };
    this.found.push(invocation);
    this.follow(invocation, before);
    return invocation;
  }

  /** What a built-in command does to those after it. */
  private follow({ program, argv }: Invocation, before: string): void {
    const operands = argv.slice(1).filter(({ text }) => !text.startsWith('-'));
    if (program === 'pushd') this.pushed.push(this.cwd);
    if (program === 'cd' || program === 'pushd')
      this.cwd = operands[0] ? pathsOf(operands[0], this.cwd).filter(({ length }) => length <= LONGEST_FOLDER) : [];
    if (program === 'popd') this.cwd = this.pushed.pop() ?? [];
    if (program === 'read' || program === 'unset') for (const { text } of operands) this.variables.delete(text);
    if (program === 'exit' && this.blocks.length === 0 && /^[;\n]$/.test(before)) this.hasExited = true;
  }

  /** One word, without the first `skipped` characters. */
  private word({ parts, file, start, end }: WordToken, skipped = 0): Word {
    const [first, ...rest] = parts.flatMap((part) => this.pieces(part));
    const pieces = first ? [{ ...first, text: first.text.slice(skipped) }, ...rest] : [];
    return wordOf(pieces, file.span(start + skipped, end));
  }

  /** A word that holds a loop's variable gives a word for each value, and a lone unquoted variable one for each field. */
  private words(token: WordToken): Word[] {
    const variables = token.parts.filter((part) => part.kind === 'variable');
    const looped = variables.find(({ name }) => (this.variables.get(name)?.length ?? 0) > 1)?.name ?? '';
    const values = this.variables.get(looped);
    if (values) {
      const words = values.map((value) => {
        this.variables.set(looped, [value]);
        return this.word(token);
      });
      this.variables.set(looped, values);
      return words;
    }
    const word = this.word(token);
    if (token.parts.length > 1 || variables[0]?.isQuoted !== false || !word.isKnown) return [word];
    return (word.text.match(/\S+/g) ?? []).map((text) => wordOf([{ text, kind: 'expanded' }], word.at));
  }

  private pieces(part: Part): readonly Piece[] {
    if (part.kind === 'text') return [{ text: part.text, kind: 'literal' }];
    const text = part.kind === 'command' ? this.output(part.tokens) : this.valueOf(part.name, part.modifier);
    const isKnown = text !== undefined && text.length <= LONGEST_EXPANSION;
    return [isKnown ? { text, kind: 'expanded' } : { text: part.written, kind: 'unknown' }];
  }

  private valueOf(name: string, modifier: string): string | undefined {
    const [pieces, ...others] = this.variables.get(name) ?? [];
    const isKnown = others.length === 0 && pieces?.every(({ kind }) => kind !== 'unknown');
    const own = isKnown ? pieces?.map(({ text }) => text).join('') : undefined;
    const value = name === 'PWD' ? this.here() : own;
    if (modifier === '%/*') return value && posix.dirname(value);
    if (!/^(?:$|:?[-=?]|\[0\]$)/.test(modifier)) return undefined;
    return pieces ? value : (value ?? /^:?[-=]([\w./-]+)$/.exec(modifier)?.[1]);
  }

  private here(): string | undefined {
    return this.cwd[0] === undefined ? undefined : absolute(this.cwd[0]);
  }

  /** Runs a substitution. Its output is known for the few commands by which a script finds its own place. */
  private output(tokens: readonly Token[]): string | undefined {
    const [cwd, depth] = [this.cwd, this.blocks.length];
    this.blocks.push({ cwd });
    const last = this.run(tokens);
    const here = this.here();
    this.cwd = cwd;
    this.blocks.splice(depth);
    const operand = last?.argv.at(-1);
    if (!last || !operand?.isKnown) return undefined;
    const [path] = pathsOf(operand, last.cwd);
    const real = path === undefined ? undefined : absolute(path);
    const outputs = { pwd: here, dirname: posix.dirname(operand.text), realpath: real, readlink: real };
    return operand.text === '--show-toplevel' ? ROOT : new Map(Object.entries(outputs)).get(last.program);
  }
}

/** The commands of a shell script or of its parts, in order. Those that cannot run, as after `exit` or under `if false`, are left out. */
export function readCommands(script: Span | readonly Span[], surroundings: ShellState): Invocation[] {
  const walk = new Walk(surroundings);
  for (const part of [script].flat()) walk.run(tokenize(part, surroundings.host));
  return walk.found;
}
