import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { isInstalled } from '../../cluster.js';
import {
  areApart,
  machinesOf,
  pairsSharing,
  severalEnvironments,
  subnetOf,
  type Environment,
  type Machine,
} from '../environments.js';
import { stageOf } from '../stage.js';
import { environment } from './example.js';

interface Side extends Machine {
  readonly owner: Environment;
}

const SERVES_ALL = /bastion|jump|gateway|vpn|monitor|backup|shared|common|control|hypervisor/i;

function groupsListing({ owner: { inventory }, node }: Side): { name: string; members: string[] }[] {
  const host = inventory?.hosts.get(node.name);
  return (host && inventory ? inventory.groupsOf(host) : [])
    .filter(({ name, hosts }) => host && hosts.has(host) && name !== 'all')
    .map(({ name, hosts }) => ({ name, members: [...hosts.keys()].map((member) => member.name) }));
}

/** A machine that environments share on purpose is named so, or has a group with no machine of the environment's own. */
function isSharedService(sides: readonly [Side, Side], sharedNames: ReadonlySet<string>): boolean {
  if (sides.some(({ owner }) => isInstalled(owner.cluster))) return false;
  const names = sides.flatMap((side) => [side.node.name, ...groupsListing(side).map(({ name }) => name)]);
  const standsApart = (side: Side): boolean =>
    groupsListing(side).some(({ members }) => members.every((member) => sharedNames.has(member)));
  return names.some((name) => SERVES_ALL.test(name)) || sides.some(standsApart);
}

/** How well a machine fits where it is listed: by its name, then by its neighbours' addresses. */
function fitOf({ owner, node, address }: Side): number {
  const all = [...machinesOf(owner).values()];
  const near = all.filter((other) => subnetOf(other.address.value) === subnetOf(address.value));
  const isMisnamed = (stageOf(node.name) ?? owner.stage) !== owner.stage;
  return near.length / all.length - Number(isMisnamed);
}

const staging = environment('staging', ['10.2.0.11', '10.2.0.12', '10.2.0.13']);

export default defineRule({
  id: 'fleet/shared-machine',
  on: severalEnvironments,
  severity: 'warning',
  summary: 'No machine is in two environments.',
  example: {
    wrong: { ...staging, ...environment('prod', ['10.1.0.11', '10.1.0.12', '10.2.0.13']) },
    right: { ...staging, ...environment('prod', ['10.1.0.11', '10.1.0.12', '10.1.0.13']) },
  },
  check(all, report) {
    for (const { pair, keys } of pairsSharing(all, (each) => machinesOf(each).keys())) {
      if (!areApart(...pair)) continue;
      const shared = keys.flatMap((key): [Side, Side][] => {
        const [left, right] = pair.map((owner) => machinesOf(owner).get(key));
        return left && right
          ? [
              [
                { ...left, owner: pair[0] },
                { ...right, owner: pair[1] },
              ],
            ]
          : [];
      });
      const sharedNames = new Set(
        shared.filter(([left, right]) => left.node.name === right.node.name).map(([{ node }]) => node.name),
      );
      for (const sides of shared.filter((each) => !isSharedService(each, sharedNames))) {
        const [stray, settled] = sides.sort(
          (left, right) => fitOf(left) - fitOf(right) || (right.owner.stage ?? 0) - (left.owner.stage ?? 0),
        );
        const [here, there] = [quote(stray.owner.name), quote(settled.owner.name)];
        report({
          at: stray.address,
          message:
            stray.node.name === settled.node.name
              ? `${quote(stray.node.name)} is in both ${here} and ${there}`
              : `${quote(stray.node.name)} in ${here} has the address of ${quote(settled.node.name)} in ${there}, ${quote(stray.address.value)}`,
          help: 'A run for either environment would reconfigure the same machine. Correct the address or, if the machine has moved, remove it from the environment that it left.',
          related: [{ at: settled.address, message: `${there} has it here` }],
          identity: `${stray.node.name} ${stray.address.value}`,
        });
      }
    }
  },
});
