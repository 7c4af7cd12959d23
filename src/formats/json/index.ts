import { memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt, type MapValue, type Value } from '../../core/value.js';
import { singleDocument } from '../building.js';
import type { Parsed } from '../problem.js';
import { JsonReader, type JsonExtensions } from './reader.js';

function reviveMarker(object: MapValue): Value {
  const vault = stringAt(object, '__ansible_vault');
  const unsafe = stringAt(object, '__ansible_unsafe');
  const { file, start, end } = object;
  if (vault) return { kind: 'unknown', reason: 'vault', text: vault.value, file, start, end };
  return unsafe ? { ...unsafe, unsafe: true } : object;
}

const ANSIBLE: JsonExtensions = {
  numbers: new Map([
    ['NaN', NaN],
    ['Infinity', Infinity],
    ['-Infinity', -Infinity],
  ]),
  revive: reviveMarker,
};

/** Strict JSON. */
export const parseJson = memoize((file: SourceFile): Parsed => singleDocument(() => new JsonReader(file).read()));

/** JSON as Ansible reads it: `NaN` and `Infinity` are numbers, and objects can mark vaulted and unsafe text. */
export const parseAnsibleJson = memoize((file: SourceFile): Parsed =>
  singleDocument(() => new JsonReader(file, ANSIBLE).read()),
);
