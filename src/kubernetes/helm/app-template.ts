import { defineQuery } from '../../workspace/query.js';
import { shippedTable } from '../../workspace/table.js';
import { chartChecker, type StoredChart } from './chart-table.js';
import { helmReleases } from './release.js';

/** Releases of bjw-s's app-template. A chart in the repository is the owner's own, whatever its name. */
export const appTemplates = defineQuery('releases of app-template', (db) =>
  db.get(helmReleases).filter(({ chart, folder }) => chart === 'app-template' && folder === undefined),
);

export const appTemplateFaults = chartChecker(
  shippedTable<StoredChart>(new URL('./data/app-template-values.json', import.meta.url)),
);
