import { textOf, type Span } from '../../core/source-file.js';
import { stringAt, valueAt } from '../../core/value.js';
import { compareVersions } from '../../core/version.js';
import type { Manifest } from '../../kubernetes/index.js';
import type { Target } from '../../kubernetes/target.js';
import { pinnedCharts } from './release.js';

/** Later charts may turn FRR-K8s on by themselves. */
const FIRST_WITH_OTHER_DEFAULTS = '0.16.0';
const NATIVE_MANIFEST = /metallb\/metallb\b.*(?:metallb-native\.yaml|config\/native\b)/;

function frrOffIn({ kind, root }: Manifest): Span | undefined {
  if (kind !== 'HelmRelease' || stringAt(root, 'spec', 'chart', 'spec', 'chart')?.value !== 'metallb') return undefined;
  const frr = valueAt(root, 'spec', 'values', 'speaker', 'frr', 'enabled');
  const other = valueAt(root, 'spec', 'values', 'frrk8s');
  const [pin] = pinnedCharts(root);
  const isOld = pin !== undefined && compareVersions(pin.value, FIRST_WITH_OTHER_DEFAULTS) < 0;
  const enabled = valueAt(other, 'enabled');
  const isOtherOff = other ? enabled?.kind === 'boolean' && !enabled.value && !valueAt(other, 'external') : isOld;
  return frr?.kind === 'boolean' && !frr.value && isOtherOff && !valueAt(root, 'spec', 'valuesFrom') ? frr : undefined;
}

/** Where a target installs MetalLB with its native BGP, if it does. */
export function nativeBgpIn({ objects, gaps }: Target): Span | undefined {
  const remote = gaps.find(({ kind, at }) => kind === 'remote' && NATIVE_MANIFEST.test(textOf(at)));
  return remote?.at ?? objects.map(frrOffIn).find((at) => at !== undefined);
}
