import { likeApiGroup } from '../../kubernetes/lookalikes.js';
import { lookalikes } from '../../repo/lookalikes.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { dependentFragments, fragments } from '../fragment.js';
import { declaredRoleFragments } from './declared-roles.js';
import addressCollision from './rules/address-collision.js';
import endOfSupport from './rules/end-of-support.js';
import productionAhead from './rules/production-ahead.js';
import sharedMachine from './rules/shared-machine.js';
import versionPins from './rules/version-pins.js';
import { upgradePlanFragments } from './upgrade-plans.js';

export const fleet: System = {
  name: 'fleet',
  rules: [addressCollision, endOfSupport, productionAhead, sharedMachine, versionPins],
  supplies: [
    supply(lookalikes, () => [likeApiGroup(String.raw`upgrade\.cattle\.io`)]),
    supply(fragments, upgradePlanFragments),
    supply(dependentFragments, declaredRoleFragments),
  ],
};
