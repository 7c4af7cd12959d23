import type { Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { ABANDONED, attempt, giveUp, type Budget } from './budget.js';
import { Evaluator, type Frame, type Variables } from './evaluator.js';
import { methodNameOf, mutates } from './mutation.js';
import { itemsOf, piecesOf } from './python.js';
import { definesMacro, keyOf, MOST_SHARED_PIECES, setupOf } from './sharing.js';
import {
  boundBy,
  type Body,
  type Expression,
  type Extent,
  type Statement,
  type StatementOf,
  type Template,
} from './syntax.js';
import {
  callableAt,
  dynamicAt,
  isDynamic,
  joinPieces,
  pieceOf,
  toValue,
  undefinedAt,
  unknownAt,
  type Call,
  type Piece,
  type Site,
} from './values.js';

/** A loop over a value that has no items, on which Ansible fails. */
export interface LoopFault {
  readonly value: Value;
  /** The expression that the loop runs over. */
  readonly loopAt: Span;
}

/** What a template wrote: text as it stands, or a value that keeps its type if nothing else is written. */
export type Output = Piece | { readonly value: Value; readonly printedAt: Span };

const NOT_ITERABLE: readonly Value['kind'][] = ['null', 'number', 'boolean'];

function assignedBy(statement: Statement): readonly string[] {
  if (statement.type === 'set' || statement.type === 'capture') return boundBy(statement.target);
  if (statement.type === 'if') return [...statement.body, ...statement.otherwise].flatMap(assignedBy);
  if (statement.type === 'macro') return [statement.name];
  return statement.type === 'opaque' ? statement.binds : [];
}

/** Runs the statements of one template, once. */
export class Renderer {
  fault: LoopFault | undefined;
  private readonly template: Template;
  private readonly budget: Budget;
  private readonly evaluator: Evaluator;

  constructor(template: Template, variables: Variables, budget: Budget) {
    this.template = template;
    this.budget = budget;
    this.evaluator = new Evaluator(template, variables, budget);
  }

  /** Runs the whole template. With `joins`, the parts of a long loop lose their own origins. */
  runAll(joins = false): Output[] {
    const { body } = this.template;
    const { share } = this.budget;
    const setup = setupOf(body);
    if (!share || setup.some(definesMacro)) return this.run(body);
    const outputOf = (statements: Body, frame: Frame): Output[] => {
      const output: Output[] = [];
      this.execute(statements, frame, output);
      const [first] = statements;
      if (!joins || !first || output.length <= MOST_SHARED_PIECES) return output;
      const site = this.siteOf(first);
      const text = this.textOf(site, output);
      return [text.kind === 'string' ? pieceOf(site.at, text.value) : { kind: 'hole', text: '', from: site.at }];
    };
    const prepare = (): [ReadonlyMap<string, Value>, Output[]] => {
      const names = new Map<string, Value>();
      return [names, outputOf(setup, { names, parent: undefined })];
    };
    const [names, opening] = setup.length > 0 ? share(setup, prepare) : [[], []];
    const frame = { names: new Map<string, Value>(names), parent: undefined, isSettled: true };
    // A macro may read any name of the frame, and is another value in each run, so a loop that calls one is not shared.
    const rest = body.slice(setup.length).map((statement) => {
      const work = (): Output[] => outputOf([statement], frame);
      return statement.type === 'for' ? share(keyOf(statement, frame.names), work) : work();
    });
    const output = [opening, ...rest].flat();
    this.budget.spendText(output.length);
    return output;
  }

  private run(body: Body, parent?: Frame, names = new Map<string, Value>(), output: Output[] = []): Output[] {
    this.execute(body, { names, parent }, output);
    return output;
  }

  pieces(outputs: readonly Output[]): Piece[] {
    return outputs.flatMap((output): readonly Piece[] => {
      if (!('value' in output)) return [output];
      const { value, printedAt } = output;
      const pieces = attempt(() => piecesOf({ at: printedAt, budget: this.budget }, value));
      for (const piece of pieces ?? []) this.budget.spendText(piece.text.length);
      return pieces?.map((piece) => ({ ...piece, printedAt })) ?? [{ kind: 'hole', text: '', from: printedAt }];
    });
  }

  private execute(body: Body, frame: Frame, output: Output[]): void {
    this.budget.nested(() => {
      for (const statement of body) this.step(statement, frame, output);
    });
  }

  private step(statement: Statement, frame: Frame, output: Output[]): void {
    const site = this.siteOf(statement);
    this.budget.spend(1);
    switch (statement.type) {
      case 'text': {
        const text = this.template.text.slice(statement.start, statement.end);
        this.budget.spendText(text.length);
        output.push({ kind: 'literal', text, from: site.at });
        return;
      }
      case 'print':
      case 'do': {
        const value = this.evaluator.evaluate(statement.value, frame);
        if (statement.type === 'print' && value.kind !== 'null') output.push({ value, printedAt: site.at });
        return;
      }
      case 'if': {
        const holds = this.evaluator.truth(statement.condition, frame);
        if (holds === undefined) this.skip(statement, frame, output);
        else this.execute(holds ? statement.body : statement.otherwise, frame, output);
        return;
      }
      case 'for':
        this.loop(statement, frame, output);
        return;
      case 'set':
        this.assign(statement.target, this.evaluator.evaluate(statement.value, frame), frame);
        return;
      case 'capture':
        this.assign(statement.target, this.textOf(site, this.run(statement.body, frame)), frame);
        return;
      case 'macro':
        // A call in a branch that cannot be followed would hide the change.
        if (mutates(statement.body)) throw ABANDONED;
        frame.names.set(
          statement.name,
          callableAt(site.at, (call) => this.expand(statement, frame, call)),
        );
        return;
      case 'opaque':
        if (statement.tag === 'extends') throw ABANDONED;
        this.skip(statement, frame, output);
        return;
    }
  }

  /** Stands in for a statement whose course cannot be known. */
  private skip(statement: Statement, frame: Frame, output: Output[]): void {
    const { at } = this.siteOf(statement);
    this.budget.spendText(statement.end - statement.start);
    if (mutates([statement])) throw ABANDONED;
    for (const name of assignedBy(statement)) frame.names.set(name, unknownAt(at));
    if (statement.type === 'opaque' && ['import', 'from', 'set'].includes(statement.tag)) return;
    const inline =
      statement.type !== 'opaque' && !this.template.text.slice(statement.start, statement.end).includes('\n');
    output.push({ kind: inline ? 'hole' : 'gap', text: '', from: at });
  }

  private loop(statement: StatementOf<'for'>, frame: Frame, output: Output[]): void {
    const site = this.siteOf(statement.source);
    const source = this.evaluator.evaluate(statement.source, frame);
    if (NOT_ITERABLE.includes(source.kind)) {
      this.fault = { value: source, loopAt: site.at };
      throw ABANDONED;
    }
    const rounds = attempt(() =>
      itemsOf(site, source).flatMap((item) => {
        const round = { names: new Map<string, Value>(), parent: frame };
        this.assign(statement.target, item, round);
        const wanted = !statement.condition || (this.evaluator.truth(statement.condition, round) ?? giveUp());
        return wanted ? [round] : [];
      }),
    );
    if (!rounds) {
      this.skip(statement, frame, output);
      return;
    }
    if (rounds.length === 0) this.run(statement.otherwise, frame, new Map(), output);
    for (const [index, round] of rounds.entries()) {
      round.names.set('loop', loopVariable(site, index, rounds.length));
      this.execute(statement.body, round, output);
    }
  }

  private assign(target: Expression, value: Value, frame: Frame): void {
    const site = this.siteOf(target);
    this.budget.spend(1);
    if (target.type === 'name') frame.names.set(target.name, value);
    else if (target.type === 'tuple') {
      const items = attempt(() => itemsOf(site, value));
      if (items && items.length !== target.items.length) throw ABANDONED;
      target.items.forEach((part, index) => this.assign(part, items?.[index] ?? unknownAt(site.at), frame));
    } else {
      const owner = target.type === 'member' ? this.evaluator.evaluate(target.of, frame) : undefined;
      if (!owner || !isDynamic(owner) || !owner.assign) throw ABANDONED;
      owner.assign(methodNameOf(target) ?? '', value);
    }
  }

  private expand({ parameters, body }: StatementOf<'macro'>, parent: Frame, call: Call): Value {
    const frame = { names: new Map<string, Value>(), parent };
    if (call.positional.length > parameters.length) giveUp();
    for (const [index, [name, fallback]] of parameters.entries()) {
      const passed = call.positional[index] ?? call.keywords.get(name);
      frame.names.set(name, passed ?? (fallback ? this.evaluator.evaluate(fallback, frame) : undefinedAt(call.at)));
    }
    return this.textOf(call, this.run(body, frame));
  }

  textOf(site: Site, outputs: readonly Output[]): Value {
    return attempt(() => joinPieces(site, this.pieces(outputs))) ?? unknownAt(site.at);
  }

  private siteOf(extent: Extent): Site {
    return { at: this.template.locate(extent), budget: this.budget };
  }
}

function loopVariable(site: Site, index: number, length: number): Value {
  const members = new Map<string, number | boolean>([
    ['index', index + 1],
    ['index0', index],
    ['revindex', length - index],
    ['revindex0', length - index - 1],
    ['first', index === 0],
    ['last', index === length - 1],
    ['length', length],
  ]);
  return dynamicAt(site.at, (name) => toValue(site, members.get(name) ?? unknownAt(site.at)));
}
