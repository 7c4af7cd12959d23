import { isUnfilled } from '../../core/classify.js';
import type { Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { isLabelKey, isLabelValue, LABEL_FORM } from '../labels.js';

export interface FormatFault {
  readonly at: Span;
  readonly message: string;
  readonly help: string;
}

const QUANTITY = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$/;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

/** Also "_" or a word in capitals, which a script or a Kustomize replacement is to fill in. */
export function isStandIn(text: string): boolean {
  return isUnfilled(text, 'name') || /^_+$|(?<![A-Za-z\d])[A-Z]{3,}(?![a-z])/.test(text);
}

function quantityFaults(value: Value, name: string): FormatFault[] {
  if (value.kind !== 'string' || QUANTITY.test(value.value.trim()) || isUnfilled(value.value, 'name')) return [];
  if (/^[A-Z_]+$/.test(value.value)) return [];
  const help =
    'The API server refuses it with "quantities must match the regular expression". Write a number with a unit such as m, k, M, G, Ki, Mi or Gi, and no "B" or space.';
  return [{ at: value, message: `${name} is ${quote(value.value)}, which is not a quantity`, help }];
}

function base64Faults(value: Value, name: string): FormatFault[] {
  if (value.kind !== 'string' || isUnfilled(value.value, 'secret') || /[$<{]/.test(value.value)) return [];
  const text = value.value.replace(/[\r\n]/g, '');
  if (text.length % 4 === 0 && BASE64.test(text)) return [];
  const help =
    'The API server refuses it with "illegal base64 data". Encode it or, in a Secret, put plain text under "stringData".';
  return [{ at: value, message: `${name} is not base64`, help }];
}

function keyFaults(map: Value, what: 'label' | 'annotation'): FormatFault[] {
  return [...(map.kind === 'map' ? map.entries : [])].flatMap(([name, { key, value }]) => {
    if (!isLabelKey(what === 'label' ? name : name.toLowerCase()))
      return { at: key, message: `${quote(name)} is not a valid ${what} key`, help: LABEL_FORM };
    if (what === 'annotation' || value.kind !== 'string' || isLabelValue(value.value)) return [];
    return { at: value, message: `The value of ${quote(name)} is not valid for a label`, help: LABEL_FORM };
  });
}

/** The formats that our own tables name. */
export const FORMATS: Readonly<Partial<Record<string, (value: Value, name: string) => FormatFault[]>>> = {
  quantity: quantityFaults,
  base64: base64Faults,
  labels: (value) => keyFaults(value, 'label'),
  annotations: (value) => keyFaults(value, 'annotation'),
};
