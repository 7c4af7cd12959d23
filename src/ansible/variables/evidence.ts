import { groupBy } from '../../core/collections.js';
import { defineQuery } from '../../workspace/query.js';
import { otherCaller, otherRole } from './caller-evidence.js';
import { variableCatalogue } from './catalogue.js';
import { unsetReads, type Gap } from './gaps.js';
import { dotForUnderscore, nameInSample, underscoreForDot, usualSpelling } from './hidden-evidence.js';
import { inquiryInto, type Evidence, type Inquiry } from './inquiry.js';
import { builtIn, keyOfMapping, nearName, noLoop, otherEnding, result } from './name-evidence.js';
import { environmentFiles, otherPlay, siblings } from './peer-evidence.js';
import { onlyException } from './stray-evidence.js';

function evidenceFor(inquiry: Inquiry, gap: Gap): Evidence | undefined {
  const { catalogue, name, isSetNowhere } = inquiry;
  if (gap.optional) return keyOfMapping(inquiry, gap);
  if (gap.rivals.length > 0 || catalogue.looseSettingsOf(name).length > 0) return environmentFiles(inquiry, gap);
  if (name === 'item') return noLoop(inquiry, gap);
  if (!isSetNowhere && gap.scope.doubtAbout(name)) return undefined;
  return (
    builtIn(inquiry) ??
    nearName(inquiry, gap) ??
    result(inquiry, gap) ??
    keyOfMapping(inquiry, gap) ??
    siblings(inquiry, gap) ??
    otherPlay(inquiry, gap) ??
    otherCaller(inquiry, gap) ??
    otherRole(inquiry, gap) ??
    nameInSample(inquiry) ??
    dotForUnderscore(inquiry, gap) ??
    underscoreForDot(inquiry) ??
    usualSpelling(inquiry) ??
    otherEnding(inquiry, gap) ??
    onlyException(inquiry, gap)
  );
}

function placeOfLoop({ task }: Gap): unknown {
  return task.enclosing.findLast(({ kind }) => kind === 'include')?.node ?? task.node;
}

export interface UndefinedVariable {
  readonly name: string;
  readonly evidence: Evidence;
  /** Those for which there is evidence. */
  readonly gaps: readonly [Gap, ...Gap[]];
}

export const undefinedVariables = defineQuery('undefined variables', (db): UndefinedVariable[] =>
  [...db.get(unsetReads)].flatMap(([name, reads]) => {
    const inquiry = inquiryInto(db, name);
    const shown = reads.flatMap((gap) => {
      const evidence = evidenceFor(inquiry, gap);
      return evidence ? [{ evidence, gap: { ...gap, audiences: evidence.audiences ?? gap.audiences } }] : [];
    });
    if (shown.length === 0 || (name !== 'item' && db.get(variableCatalogue).isInput(name))) return [];
    // Each task or include without a loop is a fault of its own.
    const faults = groupBy(shown, ({ gap }) => name === 'item' && placeOfLoop(gap));
    return [...faults.values()].map(([first, ...others]) => ({
      name,
      evidence: first.evidence,
      gaps: [first.gap, ...others.map(({ gap }) => gap)],
    }));
  }),
);
