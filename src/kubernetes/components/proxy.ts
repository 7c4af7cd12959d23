import { defaulted, UNKNOWN, written, type Fact } from '../../core/fact.js';
import { switchAt, textAt } from '../../core/settings.js';
import { valueAt, type Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { turnsOnStrictArp } from '../index.js';

/** `ipvs.strictARP` of kube-proxy's settings, if their mode is IPVS. */
export function strictArpOf(proxy: Value | undefined, db: Db): Fact<boolean> {
  const mode = textAt(proxy, 'mode');
  const isOn = switchAt(proxy, 'ipvs', 'strictARP');
  if (mode?.value !== 'ipvs' || isOn === undefined || (!isOn && turnsOnStrictArp(db))) return UNKNOWN;
  const value = valueAt(proxy, 'ipvs', 'strictARP');
  return value?.kind === 'boolean' ? written('strictARP', isOn, value) : defaulted('strictARP', isOn, mode.at);
}
