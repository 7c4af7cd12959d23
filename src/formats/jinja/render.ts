import { LIMITS } from '../../core/limits.js';
import type { Value } from '../../core/value.js';
import { overLimit } from '../building.js';
import type { Problem } from '../problem.js';
import { ABANDONED, Budget } from './budget.js';
import { Evaluator, type Frame, type Variables } from './evaluator.js';
import { Renderer, type LoopFault } from './renderer.js';
import type { Template } from './syntax.js';
import { isComputedText, unknownAt, type Piece } from './values.js';

export interface Rendering {
  /** The output in order; absent if nothing of it can be known. */
  readonly pieces?: readonly Piece[];
  readonly fault?: LoopFault;
  /** The limit that left it without output, if one did. */
  readonly limit?: Problem;
}

function limitPassed({ fault, text, locate }: Template, budget: Budget): Problem | undefined {
  if (fault?.exceedsLimit) return overLimit(locate(fault), fault.message).problem;
  if (!budget.isExhaustedBeyond(text)) return undefined;
  const excess = `takes more than the limit of ${LIMITS.templateSteps} template steps to render`;
  return overLimit(locate({ start: 0, end: 0 }), excess).problem;
}

function unlessAbandoned<T>(template: Template, work: () => T): T | undefined {
  try {
    return template.fault ? undefined : work();
  } catch (error) {
    // Variables that read variables nest evaluations, each within its own limit, and can still exhaust the stack.
    if (error === ABANDONED || error instanceof RangeError) return undefined;
    throw error;
  }
}

const sizes = new WeakMap<Value, number>();

/** How many values a walk would visit. Shared parts make that far more than it cost to build them. */
function sizeOf(value: Value, depth = 0): number {
  if (value.kind !== 'list' && value.kind !== 'map') return 1;
  if (depth > LIMITS.nesting) throw ABANDONED;
  let size = sizes.get(value);
  if (size === undefined) {
    const children = value.kind === 'list' ? value.items : [...value.entries.values()].map((entry) => entry.value);
    size = children.reduce((total, child) => total + sizeOf(child, depth + 1), 1);
    sizes.set(value, size);
  }
  return size;
}

/** Renders a template to text, as the `template` task does. */
export function renderTemplate(template: Template, variables: Variables, budget = new Budget()): Rendering {
  const renderer = new Renderer(template, variables, budget);
  const pieces = unlessAbandoned(template, () => renderer.pieces(renderer.runAll()));
  return { pieces, fault: renderer.fault, limit: limitPassed(template, budget) };
}

/** The value of a template in a variable. One that prints a single value has that value, with its type and place. */
export function evaluateTemplate(template: Template, variables: Variables, budget = new Budget()): Value {
  const at = template.locate({ start: 0, end: template.text.length });
  const renderer = new Renderer(template, variables, budget);
  const result = unlessAbandoned(template, () => {
    const outputs = renderer.runAll(true);
    const finalBreak = outputs.at(-1);
    const endsLine = finalBreak && 'text' in finalBreak && finalBreak.text === '\n';
    const [only, ...others] = endsLine ? outputs.slice(0, -1) : outputs;
    if (only && 'value' in only && others.length === 0 && !(endsLine && only.value.kind === 'string')) {
      const size = sizeOf(only.value);
      if (size > LIMITS.templateSteps) budget.spend(size);
      return only.value;
    }
    if (outputs.length === 0 && template.body.length === 1 && template.body[0]?.type === 'print')
      return new Evaluator(template, variables, budget).evaluate(template.body[0].value, newFrame());
    const text = renderer.textOf({ at, budget }, outputs);
    // Before ansible-core 2.19, text that reads as a Python list, mapping or boolean becomes one.
    return isComputedText(text) && /^([[{][^]*[\]}]|True|False)$/.test(text.value.trim()) ? undefined : text;
  });
  return result ?? unknownAt(at);
}

/** Whether a condition from `parseCondition` holds, if that can be known. */
export function evaluateCondition(
  condition: Template,
  variables: Variables,
  budget = new Budget(),
): boolean | undefined {
  const [statement] = condition.body;
  if (statement?.type !== 'print') return undefined;
  return unlessAbandoned(condition, () =>
    new Evaluator(condition, variables, budget).truth(statement.value, newFrame()),
  );
}

function newFrame(): Frame {
  return { names: new Map(), parent: undefined };
}
