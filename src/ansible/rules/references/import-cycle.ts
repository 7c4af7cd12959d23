import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import type { SourceFile } from '../../../core/source-file.js';
import type { Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { LIMITS } from '../../../core/limits.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { playbookIn } from '../../playbooks/play.js';
import { ownPlaybooks, ownPlays } from '../../playbooks/run-files.js';
import { changing } from '../example.js';

interface Cycle {
  readonly at: Value;
  readonly file: SourceFile;
}

function playbookCycles(db: Db): Cycle[] {
  const done = new Set<SourceFile>();
  const from = (file: SourceFile, open: readonly SourceFile[]): Cycle[] => {
    if (done.has(file) || open.length > LIMITS.includeDepth) return [];
    done.add(file);
    return db.get(playbookIn, file).flatMap((entry) => {
      if (!('imports' in entry) || entry.imports.state !== 'found') return [];
      const { at, target } = entry.imports;
      return [...open, file].includes(target) ? [{ at, file: target }] : from(target, [...open, file]);
    });
  };
  return db.get(ownPlaybooks).flatMap((file) => from(file, []));
}

const cycles = defineQuery('imports that lead back', (db) => {
  const all = [...playbookCycles(db), ...db.get(ownPlays).flatMap(({ run }) => run.cycles)];
  return [...groupBy(all, ({ at }) => at).values()]
    .map(([first]) => first)
    .filter(({ at }) => isOwnContent(db, at.file.path));
});

export default defineRule({
  id: 'ansible/import-cycle',
  on: cycles,
  severity: 'error',
  summary: 'No import or role dependency leads back to the file that it started from.',
  example: changing('roles/base/meta/main.yml', 'dependencies:\n  - nginx\n', 'dependencies: []\n', {
    'site.yml': '- hosts: web\n  roles:\n    - nginx\n',
    'roles/nginx/meta/main.yml': 'dependencies:\n  - base\n',
  }),
  check({ at, file }, report) {
    report({
      at,
      message: `This leads back to ${quote(file.path)}, which is still being loaded`,
      help: 'Ansible loads imports and dependencies before it looks at any condition, and would stop with "A recursion loop was detected" or "maximum recursion depth exceeded". Remove one step, or use an include with a condition.',
      identity: file.path,
    });
  },
});
