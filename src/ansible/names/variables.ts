import { textOf, type Span } from '../../core/source-file.js';
import { wordAt, type Mention } from '../../repo/names.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { playbookIndex, type Assignment } from '../playbooks/index.js';
import { runFiles } from '../playbooks/run-files.js';
import { SPECIAL_VARIABLES } from '../templating/special-variables.js';
import { variableCatalogue, type Setting } from '../variables/catalogue.js';

export const runPaths = defineQuery('paths of runs', (db) => new Set(db.get(runFiles).map(({ file }) => file.path)));

/** Any YAML file may be given with `-e`, so one that nothing loads counts only for a name that runs read and nothing else sets. */
export function settingsOf(db: Db, name: string): readonly Setting[] {
  const isInRun = ({ at }: { readonly at: Span }): boolean => db.get(runPaths).has(at.file.path);
  const catalogue = db.get(variableCatalogue);
  const all = catalogue.settingsOf(name);
  const loaded = all.filter((setting) => setting.source !== 'loose' || isInRun(setting));
  if (loaded.length > 0 || catalogue.assignmentsOf(name).length > 0) return loaded;
  return db.get(playbookIndex).readsOf(name).some(isInRun) ? all : [];
}

/** The model places a fact at its value. */
function nameOf({ name, at, kind }: Assignment): Span {
  const start = kind === 'set' && textOf(at) !== name ? at.file.text.lastIndexOf(name, at.start) : -1;
  const isKey = start >= 0 && /^["']?\s*:\s*$/.test(at.file.text.slice(start + name.length, at.start));
  return isKey ? at.file.span(start, start + name.length) : at;
}

export function variableMentions(db: Db, cursor: Span): Mention[] {
  const key = textOf(wordAt(cursor, /\w/));
  if (key === '') return [];
  const index = db.get(playbookIndex);
  const definitions = [...settingsOf(db, key).map(({ at }) => at), ...index.assignmentsOf(key).map(nameOf)];
  return [
    ...definitions.map((at): Mention => ({ kind: 'variable', key, at, defines: true })),
    ...index.readsOf(key).map(({ at }): Mention => ({ kind: 'variable', key, at })),
  ];
}

export function variableNames(db: Db): string[] {
  const catalogue = db.get(variableCatalogue);
  const set = catalogue
    .names()
    .filter((name) => catalogue.assignmentsOf(name).length > 0 || settingsOf(db, name).length > 0);
  return [...set, ...SPECIAL_VARIABLES.keys(), 'hostvars'];
}
