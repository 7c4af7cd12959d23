import { isUnfilled } from '../../core/classify.js';
import { entriesAt, isEmpty, itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import type { Named } from './names.js';

const PLAIN_TYPE = /^(?:|Opaque|kubernetes\.io\/(?:tls|basic-auth|ssh-auth|docker\w+))$/;

const keysAt = (root: Value | undefined, ...path: readonly string[]): string[] => [...entriesAt(root, ...path).keys()];

/** An operator adds keys to a Secret of its own type. */
function writtenKeys(root: Value): string[] {
  const isPlain = PLAIN_TYPE.test(stringAt(root, 'type')?.value ?? '');
  return isPlain ? ['data', 'stringData', 'binaryData'].flatMap((field) => keysAt(root, field)) : [];
}

function sealedKeys(root: Value): string[] {
  const isPatch = keysAt(root, 'spec', 'template', 'metadata', 'annotations').some((key) => key.endsWith('/patch'));
  return isPatch ? [] : [...keysAt(root, 'spec', 'encryptedData'), ...keysAt(root, 'spec', 'template', 'data')];
}

/** A template's keys replace those that are fetched, unless it says to merge them. */
function externalKeys(root: Value): string[] {
  const target = valueAt(root, 'spec', 'target');
  const template = valueAt(target, 'template');
  const isShared = (stringAt(target, 'creationPolicy')?.value ?? 'Owner') !== 'Owner';
  if (isShared || valueAt(template, 'templateFrom') || valueAt(template, 'mergePolicy')) return [];
  if (!isEmpty(valueAt(template, 'data'))) return keysAt(template, 'data');
  const fetched = itemsAt(root, 'spec', 'data').map((item) => stringAt(item, 'secretKey')?.value);
  return valueAt(root, 'spec', 'dataFrom') || !fetched.every((key) => key !== undefined) ? [] : fetched;
}

function listenerNames(root: Value): string[] {
  const names = itemsAt(root, 'spec', 'listeners').map((item) => stringAt(item, 'name')?.value);
  return names.every((name) => name !== undefined) ? names : [];
}

const READERS = new Map([
  ['ConfigMap', writtenKeys],
  ['Gateway', listenerNames],
  ['Secret', writtenKeys],
  ['SealedSecret', sealedKeys],
  ['ExternalSecret', externalKeys],
]);

/** Of a ConfigMap or a Secret, or a Gateway's listeners; nothing where they cannot be seen. One without keys is there for a controller to fill. */
export function keysOf({ object }: Named): string[] {
  const keys = READERS.get(object.kind)?.(object.root) ?? [];
  return keys.some((key) => isUnfilled(key)) ? [] : keys;
}
