import type { Inventory } from '../../ansible/index.js';
import type { SourceFile } from '../../source/source-file.js';
import { withUnknowns } from '../../source/unknowns.js';
import type { MapValue, Value } from '../../source/value.js';
import type { Context } from '../system.js';
import { documentOf, isTemplate, readMapping } from './documents.js';
import type { Product } from './product.js';
import { nameOfDocument, productOf } from './recognise.js';

/** Other tools have files of the same name, so the path or a declared cluster must name the product. */
export function isRegistriesFile(file: SourceFile, context: Context, product: Product): boolean {
  return (
    /(^|\/)registries\.ya?ml$/.test(nameOfDocument(file)) &&
    /^ ?(mirrors|configs)(:|\s*$)/im.test(file.text) &&
    productOf(file, context) === product.name
  );
}

export function readRegistriesFile(file: SourceFile, product: Product, context: Context): MapValue | undefined {
  if (isTemplate(file)) {
    context.skipped(file.path, 'it is a template');
    return undefined;
  }
  context.checked(file.path, `${product.title} registries`);
  return readMapping(file, context);
}

function readVariable(value: Value, context: Context): Value | undefined {
  if (value.kind !== 'string') return withUnknowns(value);
  const document = documentOf(value);
  return document && readMapping(document, document.text === value.value ? context : undefined);
}

/** Each distinct value that the hosts have for a variable that is written to registries.yaml. */
export function readRegistriesVariable(inventory: Inventory, name: string, context: Context): Value[] {
  const values = new Set([...inventory.hosts.values()].flatMap((host) => inventory.variable(host, name)?.value ?? []));
  return [...values].flatMap((value) => readVariable(value, context) ?? []).filter(({ kind }) => kind === 'map');
}
