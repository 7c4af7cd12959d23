import { lookalikes } from '../../repo/lookalikes.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { objectSets } from '../object-sets.js';
import { fleetBundles } from './fleet-bundles.js';
import { likeObject } from './lookalike.js';
import fieldTooNew from './rules/field-too-new.js';
import invalidValue from './rules/invalid-value.js';
import missingField from './rules/missing-field.js';
import objectName from './rules/object-name.js';
import removedApi from './rules/removed-api.js';
import unknownField from './rules/unknown-field.js';
import unknownKind from './rules/unknown-kind.js';
import wrongType from './rules/wrong-type.js';

export { groupsCheckedElsewhere } from './faults.js';
export { destinedObjects, releaseFinders } from './releases.js';
export { removalOf } from './tables.js';
export { checkAgainstSchema } from './validate.js';

export const objectShapes: System = {
  name: 'kubernetes-shapes',
  rules: [fieldTooNew, invalidValue, missingField, objectName, removedApi, unknownField, unknownKind, wrongType],
  supplies: [supply(lookalikes, () => [likeObject])],
  reads: [objectSets, fleetBundles],
};
