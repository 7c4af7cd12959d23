import type { ExampleFiles } from '../../finding/rule.js';
import { configMapWith } from '../kubernetes/index.js';

export const RANGE = '192.168.10.200-192.168.10.220';

export function kubevipWith(...lines: readonly string[]): ExampleFiles {
  return { 'kubevip.yaml': configMapWith('kubevip', lines, 'kube-system') };
}
