import { defaulted, UNKNOWN, written, type Fact } from '../../source/fact.js';
import { switchAt, textAt } from '../../source/settings.js';
import { valueAt, type Value } from '../../source/value.js';
import type { Workspace } from '../../source/workspace.js';
import { turnsOnStrictArp } from '../kubernetes/index.js';

/** `ipvs.strictARP` of kube-proxy's settings, if their mode is IPVS. */
export function strictArpOf(proxy: Value | undefined, workspace: Workspace): Fact<boolean> {
  const mode = textAt(proxy, 'mode');
  const isOn = switchAt(proxy, 'ipvs', 'strictARP');
  if (mode?.value !== 'ipvs' || isOn === undefined || (!isOn && turnsOnStrictArp(workspace))) return UNKNOWN;
  const value = valueAt(proxy, 'ipvs', 'strictARP');
  return value?.kind === 'boolean' ? written('strictARP', isOn, value) : defaulted('strictARP', isOn, mode.at);
}
