import type { Diagnostic } from '../../core/diagnostic.js';
import { insertAfter, replace } from '../../core/fix.js';
import { quote } from '../../core/wording.js';
import { textOf, type SourceFile, type Span } from '../../core/source-file.js';
import type { Entry, Scalar } from '../../core/value.js';
import { Rejection } from '../building.js';
import type { Parsed, Problem } from '../problem.js';
import { readBody, type Block } from './body.js';
import type { Reference } from './expressions.js';
import { requote, terraformStops } from './mistakes.js';

function blockProblem({ type, labels: [label] }: Block): Diagnostic {
  if (type.value === 'variable' && label)
    return {
      at: type,
      message: `${quote(label.text)} is declared in a file that can only give values`,
      help: terraformStops(
        'Variable declaration in .tfvars file',
        `Declare it in a .tf file, and write ${label.text} = ... here.`,
      ),
    };
  return {
    at: type,
    message: `${quote(type.value)} is written as a block, but a variables file holds only name = value`,
    help: terraformStops(`Unexpected ${type.value} block`, 'Blocks are not allowed here: put "=" before the brace.'),
    fix: label ? undefined : insertAfter(type, ' =', 'safe'),
  };
}

/** As in `images/base`, where quoting one word would leave the rest to be computed. */
function isOperand({ file, start, end }: Span): boolean {
  const [before, after] = [file.text.slice(Math.max(start - 10, 0), start), file.text.slice(end, end + 10)];
  return /[-+*/%<>&|] *$/.test(before) || /^ *(?!\/[/*])[-+*/%<>&|]/.test(after);
}

function referenceProblem(name: string, { kind, at }: Reference): Diagnostic {
  if (kind === 'function')
    return {
      at,
      message: `the value of ${quote(name)} calls a function, which a variables file cannot`,
      help: terraformStops('Function calls not allowed', 'Write the result out, or compute it in the module.'),
    };
  if (kind === 'variable')
    return {
      at,
      message: `the value of ${quote(name)} refers to a variable, which a variables file cannot`,
      help: terraformStops(
        'Variables not allowed',
        'Write the value out, in double quotes. For a literal ${, write $${.',
      ),
    };
  const lowered = textOf(at).toLowerCase();
  const isBoolean = lowered === 'true' || lowered === 'false';
  return {
    at,
    message: `the value of ${quote(name)} has a word without quotes, which is read as a variable`,
    help: terraformStops('Variables not allowed', 'Put text in double quotes, and write true and false in lower case.'),
    fix: isBoolean ? replace(at, lowered, 'safe') : isOperand(at) ? undefined : requote(at, 'unsafe'),
  };
}

export function repeatProblem(key: Scalar, first: Entry): Diagnostic {
  return {
    at: key,
    message: `${quote(String(key.value))} is set twice`,
    help: terraformStops('Attribute redefined', 'Remove one of the two.'),
    related: [{ at: first.key, message: 'first set here' }],
  };
}

const MOST_FAULTS = 100;

/** Reads a variables file in HCL's native syntax: arguments with constant values, and nothing else. */
export function readTfvars(file: SourceFile): Parsed {
  const body = readBody(file);
  if (body instanceof Rejection) return { documents: [], problems: [body.problem] };
  const faults = body.blocks.map(blockProblem);
  const entries = new Map<string, Entry>();
  for (const { key, value, references } of body.arguments) {
    const first = entries.get(key.value);
    if (first) faults.push(repeatProblem(key, first));
    else entries.set(key.value, { key, value });
    if (references[0]) faults.push(referenceProblem(key.value, references[0]));
  }
  if (faults.length > 0)
    return {
      documents: [],
      problems: faults.slice(0, MOST_FAULTS).map((fault): Problem => ({ kind: 'hcl', ...fault })),
    };
  return { documents: [{ kind: 'map', entries, ...file.span(0, file.text.length) }], problems: [] };
}
