import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { machineMaps } from '../machine-maps.js';
import { hetznerFile } from './examples.js';

const NETWORK_ZONES = new Map([
  ['fsn1', 'eu-central'],
  ['nbg1', 'eu-central'],
  ['hel1', 'eu-central'],
  ['ash', 'us-east'],
  ['hil', 'us-west'],
  ['sin', 'ap-southeast'],
]);

export default defineRule({
  id: 'terraform/network-zone',
  on: machineMaps,
  severity: 'error',
  summary: "Hetzner servers are in a location of their network's zone.",
  example: { wrong: hetznerFile('zone = "hil"'), right: hetznerFile('zone = "hil"\nnetwork_zone = "us-west"') },
  check(inputs, report) {
    const location = inputs.text('zone');
    const zone = inputs.text('network_zone');
    const needed = location.known ? NETWORK_ZONES.get(location.value) : undefined;
    if (!location.known || !zone.known || needed === undefined || needed === zone.value) return;
    if (![...NETWORK_ZONES.values()].includes(zone.value)) return;
    report({
      at: zone.isDefault ? location : zone,
      message: `The location ${quote(location.value)} lies in ${quote(needed)}, but network_zone is ${quote(zone.value)}${zone.isDefault ? ' by default' : ''}`,
      help: `The servers could not be attached to the network: "no subnet or IP available". Set network_zone = "${needed}", or choose a location in ${zone.value}.`,
      related: [{ at: location, message: 'the location of the servers' }],
      fix: zone.isDefault ? undefined : replaceWithin(zone, zone.value, needed, 'unsafe'),
    });
  },
});
