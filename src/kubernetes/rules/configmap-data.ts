import { isUnfilled } from '../../core/classify.js';
import { defineRule } from '../../core/rule.js';
import { kindOf } from '../../core/wording.js';
import { entriesAt, isEmpty, itemsAt, valueAt, type Value } from '../../core/value.js';
import { appliedConfigMaps, DATA_FIELDS, titleOf, type ConfigMap } from '../config-map.js';
import { configMapWith } from '../examples.js';

const GO_TYPES: Partial<Record<Value['kind'], string>> = { list: 'array', number: 'number', boolean: 'bool' };

const MOST_BYTES = 2 ** 20;
const ENCODINGS = { data: 'utf8', binaryData: 'base64' } as const;

function bytesIn({ written }: ConfigMap): number {
  let bytes = 0;
  for (const field of DATA_FIELDS)
    for (const { value } of entriesAt(written, field).values())
      if (value.kind === 'string' && !value.value.startsWith('ENC['))
        bytes += Buffer.byteLength(value.value, ENCODINGS[field]);
  return bytes;
}

/** One word on its own is where a script inserts the entries. */
function isToBeFilled(data: Value): boolean {
  if (data.kind === 'string') return isUnfilled(data.value, 'name') || /^[A-Za-z_][\w-]*$/.test(data.value);
  return itemsAt(data).some((item) => item.kind === 'list');
}

export default defineRule({
  id: 'kubernetes/configmap-data',
  on: appliedConfigMaps,
  severity: 'error',
  summary: "A ConfigMap's data is a mapping of keys to values, of at most 1 MiB.",
  example: {
    wrong: { 'settings.yaml': configMapWith('settings', ['LOG_LEVEL=debug']) },
    right: { 'settings.yaml': configMapWith('settings', ['LOG_LEVEL: debug']) },
  },
  check(configMap, report) {
    for (const field of DATA_FIELDS) {
      const data = valueAt(configMap.root, field);
      if (!data || isEmpty(data) || data.kind === 'map' || data.kind === 'unknown' || isToBeFilled(data)) continue;
      const isList = data.kind === 'list';
      report({
        at: data,
        message: `"${field}" of ${titleOf(configMap)} is ${data.kind === 'string' ? 'one string' : kindOf(data)}, not a mapping of keys to values`,
        help:
          `The API server refuses it with "cannot unmarshal ${GO_TYPES[data.kind] ?? 'string'} into Go struct field ConfigMap.${field}". ` +
          `Write each entry as "key: value", with ${isList ? 'no dash before it' : 'a space after the colon'}.`,
      });
    }

    const bytes = bytesIn(configMap);
    if (bytes <= MOST_BYTES) return;
    report({
      at: configMap.at,
      message: `The values of ${titleOf(configMap)} add up to ${Math.ceil(bytes / 1024)} KiB, more than the 1024 KiB that are allowed`,
      help: 'The API server refuses it with "Too long: must have at most 1048576 bytes". Split it, or put the content in a volume or an image.',
      identity: `size of ${titleOf(configMap)}`,
    });
  },
});
