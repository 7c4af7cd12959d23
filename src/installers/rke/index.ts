import { fragments } from '../../cluster/fragment.js';
import { components } from '../../kubernetes/components/index.js';
import { containers } from '../../repo/documents.js';
import { lookalikes } from '../../repo/lookalikes.js';
import { statedRelease } from '../../repo/scope.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { componentsOf } from './containers.js';
import { addonsIn, rkeConfigs } from './files.js';
import { fragmentOf } from './fragment.js';
import { looksLikeRke } from './recognise.js';
import { COVERAGE } from './release.js';
import { rules } from './rules/index.js';

export const rke: System = {
  name: 'rke',
  installers: ['rke'],
  coverage: { rke: COVERAGE },
  rules,
  supplies: [
    supply(lookalikes, () => [{ signs: [/^ {0,4}- \{? ?address\b/im, /\bcontrolplane\b/i, /\betcd\b/i] }]),
    supply(fragments, (db) =>
      db.get(rkeConfigs).map((config) => fragmentOf(config, statedRelease(db, 'rke', config.root.file.path))),
    ),
    supply(components, (db) => db.get(rkeConfigs).flatMap(componentsOf)),
    supply(containers, () => [{ recognises: looksLikeRke, contents: addonsIn }]),
  ],
};
