import type { Inventory } from '../../ansible/index.js';
import type { SourceFile } from '../../core/source-file.js';
import { classified } from '../../core/unknowns.js';
import type { MapValue, Value } from '../../core/value.js';
import { listChecked, listSkipped } from '../../repo/listing.js';
import { noteUnknowns } from '../../repo/placeholders.js';
import type { Db } from '../../workspace/query.js';
import { documentOf, isTemplate, readMapping } from './documents.js';
import type { Product } from './product.js';
import { nameOfDocument, productOf } from './recognise.js';

/** Other tools have files of the same name, so the path or a declared cluster must name the product. */
export function isRegistriesFile(file: SourceFile, db: Db, product: Product): boolean {
  return (
    /(^|\/)registries\.ya?ml$/.test(nameOfDocument(file)) &&
    /^ ?(mirrors|configs)(:|\s*$)/im.test(file.text) &&
    productOf(file, db) === product.name
  );
}

export function readRegistriesFile(file: SourceFile, product: Product, db: Db): MapValue | undefined {
  if (isTemplate(file)) {
    listSkipped(db, file.path, 'it is a template');
    return undefined;
  }
  listChecked(db, file.path, `${product.title} registries`);
  const root = readMapping(file, db);
  if (root) noteUnknowns(db, root);
  return root;
}

function readVariable(value: Value, db: Db): Value | undefined {
  if (value.kind !== 'string') return classified(value);
  const document = documentOf(value);
  return document && readMapping(document, document.text === value.value ? db : undefined);
}

/** Each distinct value that the hosts have for a variable that is written to registries.yaml. */
export function readRegistriesVariable(inventory: Inventory, name: string, db: Db): Value[] {
  const values = new Set([...inventory.hosts.values()].flatMap((host) => inventory.variable(host, name)?.value ?? []));
  return [...values].flatMap((value) => readVariable(value, db) ?? []).filter(({ kind }) => kind === 'map');
}
