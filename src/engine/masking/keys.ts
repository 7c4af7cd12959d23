import { isSecretName } from '../../core/secrets.js';
import { stringAt, type ListValue, type MapValue } from '../../core/value.js';

/** The secret flag that an item of a list is the value of, as in `[--token, abc]`; otherwise nothing. */
export function flagBefore({ items }: ListValue, index: number): string {
  const flag = stringAt(items[index - 1])?.value ?? '';
  return /^--?[\w-]+$/.test(flag) && isSecretName(flag) ? flag : '';
}

/** The name that says whether an entry is secret. That is its key, unless the mapping around it tells more. */
export function nameOfEntry(map: MapValue, key: string): string {
  const name = stringAt(map, 'name')?.value ?? '';
  if (key === 'value' && isSecretName(name)) return name;
  const isSecretData = /^(?:data|stringData)$/.test(key) && stringAt(map, 'kind')?.value === 'Secret';
  return isSecretData || (key === 'auth' && stringAt(map, key)) ? 'secret' : key;
}
