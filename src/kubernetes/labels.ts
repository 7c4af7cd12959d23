import type { Known } from '../core/fact.js';
import { isDnsName } from '../core/names.js';
import type { Span } from '../core/source-file.js';
import { quote } from '../core/wording.js';
import { isUnfilled } from '../core/classify.js';

/** A label, or a taint. A part that is not given, or cannot be seen, is absent. */
export interface Label {
  readonly at: Span;
  readonly key: string;
  readonly value?: string;
}

export interface Taint extends Label {
  /** Empty where text lacks it. */
  readonly effect?: string;
}

export const TAINT_EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
export const LABEL_FORM =
  'A key or a value has at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end; a key may have a lower-case domain and "/" before it.';

const NAME = /^[a-z\d](?:[\w.-]{0,61}[a-z\d])?$/i;
const RESERVED = /^([^/]*\.)?(kubernetes|k8s)\.io\//;
const OPEN_TO_KUBELET =
  /^([^/]*\.)?(kubelet|node)\.kubernetes\.io\/|^(kubernetes\.io\/(hostname|os|arch)|beta\.kubernetes\.io\/(os|arch|instance-type)|(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region))$/;

const isFilledLater = (text: string): boolean => text.includes('$') || isUnfilled(text);

export function isLabelKey(text: string): boolean {
  const slash = text.indexOf('/');
  return (NAME.test(text.slice(slash + 1)) && (slash < 0 || isDnsName(text.slice(0, slash)))) || isFilledLater(text);
}

export function isLabelValue(text: string): boolean {
  return text === '' || NAME.test(text) || isFilledLater(text);
}

/** Whether a kubelet may not give this label to its own node. */
export function isReservedLabel(key: string): boolean {
  return RESERVED.test(key) && !OPEN_TO_KUBELET.test(key);
}

/** Reads `key=value`. */
export function parseLabel(text: string, at: Span): Label {
  const [key = '', ...rest] = text.split('=');
  return { at, key: key.trim(), value: rest.join('=').trim() };
}

/** Reads `key=value:Effect`. */
export function parseTaint(text: string, at: Span): Taint {
  const [, pair = text, effect = ''] = /^(.*):([^:]*)$/s.exec(text) ?? [];
  return { ...parseLabel(pair, at), effect: isFilledLater(effect || text) ? undefined : effect };
}

/** Reads each item of a flag's comma-separated value. */
export function parseEach<T>(list: Known<string>, parse: (text: string, at: Span) => T): T[] {
  return list.value.split(',').flatMap((item) => (item.trim() === '' ? [] : parse(item, list.at)));
}

export function hasValidEffect({ effect }: Taint): boolean {
  return effect === undefined || TAINT_EFFECTS.includes(effect);
}

/** Why Kubernetes refuses the key or the value of a label or a taint, if it does. */
export function labelFault({ at, key, value = '' }: Label): { at: Span; message: string; help: string } | undefined {
  if (!isLabelKey(key))
    return { at, message: `${quote(key)} is not a valid key for a label or taint`, help: LABEL_FORM };
  const message = `The value of ${quote(key)} is not valid for a label or taint`;
  return isLabelValue(value) ? undefined : { at, message, help: LABEL_FORM };
}
