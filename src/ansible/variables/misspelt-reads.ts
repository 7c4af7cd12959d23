import { groupBy } from '../../core/collections.js';
import { isWithin } from '../../core/paths.js';
import { defineQuery } from '../../workspace/query.js';
import { isInventoryVariablesPath } from '../playbooks/files.js';
import { playbookIndex, type VariableRead } from '../playbooks/index.js';
import { runFiles } from '../playbooks/run-files.js';
import { isSetByAnsible } from '../templating/special-variables.js';
import { variableCatalogue } from './catalogue.js';
import { undefinedVariables } from './evidence.js';
import { unsetReads } from './gaps.js';
import { isUnread, type Evidence } from './inquiry.js';
import { isPluralOf, isTypoOf } from './near-names.js';

export interface MisspeltRead {
  readonly name: string;
  readonly evidence: Evidence;
  readonly reads: readonly [VariableRead, ...VariableRead[]];
}

const MOST_READS = 2;

/** Typos that no host's walk shows: they have a default, or lie in a branch, a label or a role that is off today. */
export const misspeltReads = defineQuery('misspelt reads', (db): MisspeltRead[] => {
  const roleOf = new Map(db.get(runFiles).map(({ file, role }) => [file, role]));
  if (roleOf.size === 0) return [];
  const [catalogue, index] = [db.get(variableCatalogue), db.get(playbookIndex)];
  const byLength = groupBy(catalogue.names(), ({ length }) => length);
  const told = new Set(db.get(undefinedVariables).map(({ name }) => name));
  return [...index.namesRead].flatMap((name): MisspeltRead[] => {
    if (!name.includes('_') || told.has(name) || catalogue.isSetAnywhere(name) || /^_|vault/i.test(name)) return [];
    if (
      db
        .get(unsetReads)
        .get(name)
        ?.some(({ optional }) => !optional)
    )
      return [];
    const builtIn = catalogue.builtInMeantBy(name);
    const near = isSetByAnsible(name)
      ? []
      : [-2, -1, 0, 1, 2].flatMap(
          (step) =>
            byLength
              .get(name.length + step)
              ?.filter((other) => isTypoOf(name, other) && !isPluralOf(name, other) && other.includes('_'))
              // A role keeps names such as "__port" for itself, beside the "port" that it may be given.
              .filter((other) => !other.startsWith('_')) ?? [],
        );
    if ((builtIn === undefined && near.length === 0) || catalogue.isInput(name)) return [];
    const [first, ...others] = index.readsOf(name);
    if (!first || others.length >= MOST_READS || !roleOf.has(first.at.file)) return [];
    const role = roleOf.get(first.at.file);
    const setting = near
      .flatMap((other) => catalogue.settingsOf(other))
      .find(
        ({ source, at }) =>
          source === 'inventory' ||
          isInventoryVariablesPath(at.file.path) ||
          (role !== undefined && isWithin(at.file.path, role)),
      );
    // A name that nothing reads is reported where it is set, and one that takes this name's value is another variable.
    const isOther = !setting || isUnread(db, setting.name) || setting.value.file === first.at.file;
    const meant = builtIn ?? (isOther ? undefined : setting.name);
    // Beside the right name, it is a former spelling that is still accepted.
    const { file, start } = first.at;
    if (meant === undefined || file.lineText(file.position(start).line).split(/\W+/).includes(meant)) return [];
    const related = setting && builtIn === undefined ? [{ at: setting.at, message: `${meant} is set here` }] : [];
    return [
      {
        name,
        reads: [first, ...others],
        evidence: { says: `; did you mean ${meant}?`, advice: 'Correct the name.', meant, related },
      },
    ];
  });
});
