import { links } from '../repo/links.js';
import { lookalikes } from '../repo/lookalikes.js';
import { nameSources } from '../repo/names.js';
import type { System } from '../repo/system.js';
import { unusedCode } from '../repo/unused.js';
import { supply } from '../workspace/query.js';
import { estates } from './discovery/estate.js';
import { playLinks } from './links.js';
import { ansibleNames } from './names/index.js';
import { readRunFiles } from './playbooks/run-syntax.js';
import { whyUnused } from './playbooks/unused.js';
import { readingRules } from './reading/rules/index.js';
import { ansibleRules } from './rules/index.js';
import { variableRules } from './rules/variables/index.js';
import { referenceRules } from './rules/references/index.js';

const SIGNS = [/\bansible_(?:ssh_)?host\b/i, /^ ?(?:\[[\w:-]+\]?|all:?)\s*$|^ {1,4}(?:hosts|children):?\s*$/im];

export const ansible: System = {
  name: 'ansible',
  rules: [...readingRules, ...ansibleRules, ...variableRules, ...referenceRules],
  supplies: [
    supply(lookalikes, () => [{ signs: SIGNS }]),
    supply(links, playLinks),
    supply(nameSources, () => [ansibleNames]),
    supply(unusedCode, (db) => [(at) => whyUnused(db, at)]),
  ],
  reads: [estates, readRunFiles],
};
