import type { Link } from '../repo/links.js';
import type { Db } from '../workspace/query.js';
import { playbookLinks } from './commands.js';
import { playbookIndex, textArgument } from './playbooks/index.js';
import { findForTask } from './playbooks/search.js';

/** The manifests that a playbook always applies or copies, where a command says which inventory it runs on. */
export function playLinks(db: Db): Link[] {
  const runs = playbookLinks(db);
  const plays = runs.length > 0 ? db.get(playbookIndex).plays : [];
  const applied = plays
    .filter(({ file }) => runs.some(({ from }) => from === file.path))
    .flatMap(({ file, run }) =>
      run.tasks.flatMap((task): Link[] => {
        const at = /^(?:k8s|copy)$/.test(task.module) && task.conditions.length === 0 && textArgument(task, 'src');
        const found = at && findForTask(db, task, 'file', at);
        return at && found && found.state === 'found'
          ? [{ from: file.path, to: found.target.path, kind: 'includes', at }]
          : [];
      }),
    );
  return [...runs, ...applied];
}
