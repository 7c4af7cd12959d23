import type { Diagnostic, FixProposal } from '../../../core/diagnostic.js';
import { replace, replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { kindOf, listOf, quote } from '../../../core/wording.js';
import type { Type } from '../../../formats/hcl/index.js';
import { groupBy } from '../../../core/collections.js';
import { isEmpty, isScalar, type Value } from '../../../core/value.js';
import type { Mismatch } from '../conversion.js';
import { misfitsOf } from '../misfits.js';
import { variablesFiles } from '../variables-file.js';
import { besideModule } from './examples.js';

const SYMPTOM = 'Terraform would stop with "Invalid value for input variable".';
const EXPECTED: Record<Type['kind'], string> = {
  any: 'anything',
  string: 'text',
  number: 'a number',
  bool: 'true or false',
  list: 'a list',
  set: 'a list',
  tuple: 'a list of a fixed length',
  map: 'a mapping',
  object: 'an object',
};

function fixFor(value: Value, type: Type): FixProposal | undefined {
  if (!isScalar(value)) return undefined;
  const text = String(value.value);
  if (type.kind === 'bool' && /^(true|yes|on|1|false|no|off|0)$/i.test(text))
    return replace(value, String(/^(true|yes|on|1)$/i.test(text)), 'safe');
  if (
    !(type.kind === 'list' || type.kind === 'set') ||
    !/^(string|any)$/.test(type.element.kind) ||
    !/^[^,\n]+$/.test(text)
  )
    return undefined;
  const { file, start, end } = value;
  return {
    // Text with spaces or brackets may stand for several items, or for none.
    safe: value.kind === 'string' && /^[\w./:@-]+$/.test(text),
    edits: [
      { at: file.span(start, start), text: '[' },
      { at: file.span(end, end), text: ']' },
    ],
  };
}

function describe(mismatch: Exclude<Mismatch, { kind: 'extra' }>): Diagnostic {
  if (mismatch.kind === 'type') {
    const { path, value, type } = mismatch;
    return {
      at: value,
      message: `${path} is ${kindOf(value)}, but the module wants ${EXPECTED[type.kind]}`,
      help: `${SYMPTOM} Give it a value of the declared type.`,
      fix: fixFor(value, type),
      // An empty text is a placeholder that someone, or another file, still has to fill.
      ...(value.kind === 'string' && isEmpty(value) && { severity: 'warning' }),
    };
  }
  const { path, at, names, extra } = mismatch;
  const typo = extra
    .map(({ key }) => ({ key, text: String(key.value), meant: didYouMean(String(key.value), names) }))
    .find(({ meant }) => meant);
  return {
    at: typo?.key ?? at,
    message: `${path} lacks the required ${listOf(names.map(quote))}${typo ? `, and has ${quote(typo.text)} instead` : ''}`,
    help: `${SYMPTOM} Give the object every attribute that its type does not mark optional.`,
    fix: typo?.meant === undefined ? undefined : replaceWithin(typo.key, typo.text, typo.meant, 'unsafe'),
  };
}

export default defineRule({
  id: 'terraform/variable-type',
  on: variablesFiles,
  severity: 'error',
  summary: 'Each value can be converted to the type that the module declares for it.',
  example: besideModule('dns_servers', 'list(string)', 'dns_servers = "10.1.0.53"', 'dns_servers = ["10.1.0.53"]'),
  check(variables, report) {
    const severity = variables.certain ? 'error' : 'warning';
    // Like objects that all lack a new attribute are one fault.
    const faults = groupBy(
      misfitsOf(variables).filter((mismatch) => mismatch.kind !== 'extra'),
      (mismatch) =>
        mismatch.kind === 'missing' && mismatch.extra.length === 0
          ? [mismatch.path.split(/[.[]/, 1), ...mismatch.names].join()
          : mismatch,
    );
    for (const [first, ...repeats] of faults.values())
      report({
        severity,
        ...describe(first),
        related: repeats.map((repeat) => ({ at: describe(repeat).at, message: 'missing here too' })),
      });
  },
});
