import { folderOf } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { stringAt } from '../../core/value.js';
import { isUnlisted } from '../../kubernetes/index.js';
import { defineQuery } from '../../workspace/query.js';
import { legacyConfigs } from './legacy.js';
import { pinnedCharts, releasesInFolder, type Release } from './release.js';
import { resources } from './resources.js';

export interface LegacyUse {
  readonly form: 'config' | 'AddressPool';
  readonly at: Span;
  /** The releases that the files around it install. */
  readonly releases: readonly Release[];
  /** The repository holds current resources too, so this may be a leftover that nobody applies. */
  readonly mayBeLeftover: boolean;
}

/** Each use of a form that MetalLB has dropped, with the releases that are installed beside it. */
export const legacyUses = defineQuery('uses of legacy MetalLB forms', (db): LegacyUse[] => {
  const current = db.get(resources).some(({ kind }) => kind === 'IPAddressPool');
  const releasesBeside = ({ file }: Span): Release[] => db.get(releasesInFolder, folderOf(file.path));
  const configs = db
    .get(legacyConfigs)
    .filter(({ at }) => !current || !isUnlisted(db, at.file.path))
    .map(({ at, holder }): LegacyUse => {
      const own = pinnedCharts(holder);
      const releases = own.length > 0 ? own : releasesBeside(at);
      return { form: 'config', at, releases, mayBeLeftover: current && own.length === 0 };
    });
  const pools = db
    .get(resources)
    .filter(({ kind }) => kind === 'AddressPool')
    .map(({ root, at }): LegacyUse => ({
      form: 'AddressPool',
      at: stringAt(root, 'kind') ?? at,
      releases: releasesBeside(at),
      mayBeLeftover: current,
    }));
  return [...configs, ...pools];
});
