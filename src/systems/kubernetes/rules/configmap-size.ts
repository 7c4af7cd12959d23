import { defineRule } from '../../../finding/rule.js';
import { entriesAt } from '../../../source/value.js';
import { configMaps, DATA_FIELDS, titleOf } from '../config-map.js';
import { configMapWith } from '../examples.js';

const MOST_BYTES = 2 ** 20;
const ENCODINGS = { data: 'utf8', binaryData: 'base64' } as const;

/** Aliases keep the example short: 64 copies of 17 KiB. */
function pages(amount: number): string {
  const copies = Array.from({ length: amount }, (_, index) => `page-${index + 1}.html: *page`);
  return configMapWith('pages', [`index.html: &page ${'x'.repeat(17 * 1024)}`, ...copies]);
}

export default defineRule({
  id: 'kubernetes/configmap-size',
  on: configMaps,
  severity: 'error',
  summary: 'A ConfigMap holds at most 1 MiB.',
  get example() {
    return { wrong: { 'pages.yaml': pages(63) }, right: { 'pages.yaml': pages(1) } };
  },
  check(configMap, report) {
    let bytes = 0;
    for (const field of DATA_FIELDS)
      for (const { value } of entriesAt(configMap.root, field).values())
        if (value.kind === 'string') bytes += Buffer.byteLength(value.value, ENCODINGS[field]);
    if (bytes <= MOST_BYTES) return;
    report({
      at: configMap.at,
      message: `The values of ${titleOf(configMap)} add up to ${Math.ceil(bytes / 1024)} KiB, more than the 1024 KiB that are allowed`,
      help: 'The API server refuses it with "Too long: must have at most 1048576 bytes". Split it, or put the content in a volume or an image.',
      identity: titleOf(configMap),
    });
  },
});
