// Rewrites the table of one chart's values, which holds names and types only:
//   cilium CLONE          a clone of cilium/charts
//   app-template CLONE    a clone of bjw-s-labs/helm-charts
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { appTemplateReleases } from './chart-tables/app-template.js';
import { ciliumReleases } from './chart-tables/cilium.js';
import { packed, type Kinds } from './shape-tables/draft.js';

const TABLES: Partial<Record<string, readonly [folder: string, read: (clone: string) => Kinds]>> = {
  cilium: ['addons/cilium', ciliumReleases],
  'app-template': ['kubernetes/helm', appTemplateReleases],
};

const [chart = '', clone] = process.argv.slice(2);
const table = TABLES[chart];
if (!table || clone === undefined) throw new Error('Give "cilium" or "app-template", and then a clone.');
const [folder, read] = table;
const path = join(import.meta.dirname, `../src/${folder}/data/${chart}-values.json`);
writeFileSync(path, `${JSON.stringify(packed(read(clone)))}\n`);
