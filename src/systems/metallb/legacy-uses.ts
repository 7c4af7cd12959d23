import { defineSubject } from '../../finding/subject.js';
import { folderOf } from '../../source/paths.js';
import type { Span } from '../../source/source-file.js';
import { stringAt } from '../../source/value.js';
import { isUnlisted } from '../kubernetes/index.js';
import type { Context } from '../system.js';
import { legacyConfigs } from './legacy.js';
import { pinnedCharts, releasesInstalledIn, type Release } from './release.js';
import { resources } from './resources.js';

export interface LegacyUse {
  readonly form: 'config' | 'AddressPool';
  readonly at: Span;
  /** The releases that the files around it install. */
  readonly releases: readonly Release[];
  /** The repository holds current resources too, so this may be a leftover that nobody applies. */
  readonly mayBeLeftover: boolean;
}

export const legacyUses = defineSubject<LegacyUse>('uses of legacy MetalLB forms');

/** Finds each use of a form that MetalLB has dropped, with the releases that are installed beside it. */
export function addLegacyUses(context: Context): void {
  const { workspace } = context;
  const current = context.all(resources).some(({ kind }) => kind === 'IPAddressPool');
  const releasesBeside = (path: string): readonly Release[] => releasesInstalledIn(workspace, folderOf(path));

  for (const { at, holder } of context.all(legacyConfigs)) {
    if (current && isUnlisted(workspace, at.file.path)) continue;
    const own = pinnedCharts(holder);
    const releases = own.length > 0 ? own : releasesBeside(at.file.path);
    context.add(legacyUses, { form: 'config', at, releases, mayBeLeftover: current && own.length === 0 });
  }
  for (const { root, at } of context.all(resources).filter(({ kind }) => kind === 'AddressPool')) {
    const releases = releasesBeside(at.file.path);
    context.add(legacyUses, {
      form: 'AddressPool',
      at: stringAt(root, 'kind') ?? at,
      releases,
      mayBeLeftover: current,
    });
  }
}
