import { withUnknowns } from '../../core/unknowns.js';
import { isEmpty, isScalar, type Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { argumentsIn, splitArguments } from './arguments.js';
import { documentOf, readMapping } from './documents.js';
import { itemsOf, optionsIn, type Option } from './node.js';
import type { OptionSource } from './playbooks.js';
import { optionsOf, type Product } from './product.js';

export interface Reading {
  readonly options: readonly Option[];
  readonly complete: boolean;
}

const NOTHING_SEEN: Reading = { options: [], complete: false };

/** Text that does not parse is reported where there is a `context`, unless Jinja has a part in it. */
function readYaml(value: Value, context?: Db): Reading {
  // Ansible's own rule reports a key that a mapping has twice.
  if (value.kind === 'map')
    return { options: optionsIn(withUnknowns({ ...value, replaced: undefined })), complete: true };
  if (value.kind !== 'string') return NOTHING_SEEN;
  const document = documentOf(value);
  const root = document && readMapping(document, document.text === value.value ? context : undefined);
  return root ? { options: optionsIn(root), complete: true } : NOTHING_SEEN;
}

function readArguments(value: Value, product: Product): Reading {
  if (value.kind !== 'string') return NOTHING_SEEN;
  const document = documentOf(value);
  return document
    ? {
        options: argumentsIn(splitArguments(document.text, document.span(0, document.text.length)), product),
        complete: document.text === value.value,
      }
    : NOTHING_SEEN;
}

function readOption(name: string, given: Value, product: Product): Reading {
  // A role of the owner's may use the same name for a switch of its own.
  if (given.kind === 'boolean' && optionsOf(product.validator).get(name)?.kind !== 'switch') return NOTHING_SEEN;
  const value = withUnknowns(given);
  return { options: [{ name, at: value, value, appends: false, isArgument: false }], complete: true };
}

export function combine(readings: readonly Reading[]): Reading {
  return { options: readings.flatMap(({ options }) => options), complete: readings.every(({ complete }) => complete) };
}

/** The options that one variable holds. Any Jinja that is left in it stands for an unknown value. */
export function readSource(
  { variable, form, only }: OptionSource,
  value: Value,
  product: Product,
  context?: Db,
): Reading {
  if (isEmpty(value) || (only && isScalar(value) && !only.test(String(value.value)))) return combine([]);
  if (typeof form === 'object') return readOption(form.option, value, product);
  if (form === 'arguments') return readArguments(value, product);
  if (form === 'yaml') return readYaml(value, variable.endsWith('_yaml') ? context : undefined);
  // One entry may be spread over several lines.
  const { options, complete } = combine(itemsOf(value).map((line) => readYaml(line)));
  return { complete, options: complete ? options : options.filter((option) => !isEmpty(option.value)) };
}
