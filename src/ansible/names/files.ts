import { childOf } from '../../core/paths.js';
import { SourceFile, textOf, type Span } from '../../core/source-file.js';
import { fileUse, type Mention } from '../../repo/names.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Reference, Role } from '../playbooks/model.js';
import { playbookIn } from '../playbooks/play.js';
import { ownPlaybooks, taskFiles } from '../playbooks/run-files.js';
import { rolePart } from '../playbooks/search.js';

/** The first that a role has stands for the role. */
const ROLE_PARTS = ['tasks', 'meta', 'defaults', 'vars', 'handlers'];

function entryOf(db: Db, { path }: Role): SourceFile | undefined {
  return ROLE_PARTS.flatMap((part) => db.get(rolePart, childOf(path, `${part}/main`)))[0];
}

/** In `src=a dest=b`, each argument has the place of the whole text. */
function written({ at, name }: Reference): Span {
  const index = textOf(at).indexOf(name);
  return index < 0 ? at : at.file.span(at.start + index, at.start + index + name.length);
}

/** The roles, playbooks, task files, variables files and templates that runs name. */
export const fileMentions = defineQuery('mentions of roles and files', (db): Mention[] => {
  const inPlaybooks = db
    .get(ownPlaybooks)
    .flatMap((file) => db.get(playbookIn, file))
    .flatMap((entry): Reference[] =>
      'imports' in entry ? [entry.imports] : [...entry.varsFiles, ...entry.run.references],
    );
  return [...inPlaybooks, ...db.get(taskFiles).map(({ reference }) => reference)].flatMap((reference) => {
    if (reference.state !== 'found') return [];
    const { target } = reference;
    const file = target instanceof SourceFile ? target : entryOf(db, target);
    return file ? [fileUse(written(reference), file.path)] : [];
  });
});
