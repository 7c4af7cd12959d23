import type { Cluster } from '../../cluster/cluster.js';
import { areSiblings, environments } from '../../cluster/fleet/environments.js';
import type { Change } from '../../core/subject.js';
import type { Db } from '../../workspace/query.js';
import { ENCRYPTED, profileOf, type Profile } from '../fleet/profiles.js';
import { knownNames, shownName } from '../masking/names.js';
import type { VariableChange } from '../report.js';
import { LONGEST_VALUE, showing } from './plan-values.js';

/** Adds the siblings that still have the old value. Hidden values are left out: that would tell who shares a password. */
export function withSiblings(
  changes: readonly VariableChange[],
  sides: Change<{ readonly revision: Db; readonly cluster: Cluster }>,
): readonly VariableChange[] {
  if (changes.length === 0) return changes;
  const [old, own] = [sides.before, sides.after].map(({ revision, cluster }) =>
    revision.get(environments).find((each) => each.cluster === cluster),
  );
  const head = sides.after.revision;
  const siblings = head.get(environments).filter((other) => own && other !== own && areSiblings(own, other));
  if (!old || !own || siblings.length === 0) return changes;
  const show = showing(head.get(knownNames));

  return changes.map((change) => {
    const { name, before } = change;
    // What is set for single hosts has no counterpart elsewhere.
    const setting =
      head.get(profileOf, own).settings.get(name) ?? sides.before.revision.get(profileOf, old).settings.get(name);
    if (!setting || before === undefined || (before?.length ?? 0) >= LONGEST_VALUE) return change;
    const keeps = (other: Profile): boolean =>
      (other.settings.get(name)?.values ?? [other.fallback(name, setting.groups)]).every(
        (value) => value !== ENCRYPTED && (value && show(value, name)) === before,
      );
    const keptBy = siblings.filter((other) => keeps(head.get(profileOf, other))).map((other) => shownName(other.name));
    return keptBy.length > 0 ? { ...change, keptBy } : change;
  });
}
