import { groupBy } from '../../../core/collections.js';
import type { Span } from '../../../core/source-file.js';
import { stringAt, valueAt, type MapValue, type StringValue } from '../../../core/value.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { actionOf, loopOf } from '../../playbooks/actions.js';
import { variableCatalogue } from '../../variables/catalogue.js';
import { builtinName } from '../shapes/keywords.js';
import { steps } from '../shapes/steps.js';

/** A task with `register`. */
export interface Result {
  readonly name: StringValue;
  readonly node: MapValue;
  /** Empty if it is no builtin one, or runs in the background and so gives the keys of a job. */
  readonly module: string;
  readonly isLooped: boolean;
}

/** Between a task and a later read, these may bring in another task that registers the name. */
const DETOUR = /\b(?:include|import_)\w*:|\b(?:rescue|always|hosts|roles|handlers):/;

const JUDGES_RESULT = ['changed_when', 'failed_when', 'until'];

export const resultsByName = defineQuery('registered results', (db) =>
  groupBy(
    db.get(steps).flatMap(({ kind, node }): Result[] => {
      const name = kind === 'task' ? stringAt(node, 'register') : undefined;
      if (!name) return [];
      const module = node.entries.has('async') ? '' : (builtinName(actionOf(node).fullName) ?? '');
      return [{ name, node, module, isLooped: loopOf(node) !== undefined }];
    }),
    ({ name }) => name.value,
  ),
);

/** The tasks whose result a read may see. None if the name may be anything else, or is read before its own task has run. */
export function resultsSeenAt(db: Db, name: string, { file, start }: Span): readonly Result[] {
  const all = db.get(resultsByName).get(name) ?? [];
  const catalogue = db.get(variableCatalogue);
  const last = all.findLast(({ node }) => node.file === file && node.start <= start);
  if (last && start < last.node.end) {
    const isJudged = JUDGES_RESULT.some((key) => {
      const condition = valueAt(last.node, key);
      return condition !== undefined && condition.start <= start && start < condition.end;
    });
    // There a looped task sees the result of one round.
    return isJudged ? [{ ...last, isLooped: false }] : [];
  }
  const isOnlyResult = all.length > 0 && catalogue.assignmentsOf(name).every(({ kind }) => kind === 'result');
  if (!isOnlyResult) return [];
  if (last && !DETOUR.test(file.text.slice(last.node.end, start))) return [last];
  // Elsewhere the name may be a setting, or come from -e.
  const isSetting = catalogue.settingsOf(name).length > 0 || catalogue.isInput(name);
  return !isSetting && catalogue.assignmentsOf(name).length === all.length ? all : [];
}
