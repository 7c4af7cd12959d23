import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, textAt } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const NEED_SETTINGS = ['azure', 'openstack', 'vsphere', 'harvester'];

export default defineRule({
  id: 'rke/cloud-provider',
  on: rkeConfigs,
  severity: 'error',
  summary: 'A cloud provider that needs settings has them.',
  example: {
    wrong: clusterWith('cloud_provider:\n  name: vsphere'),
    right: clusterWith('cloud_provider:\n  name: external'),
  },
  check({ root, violations, release }, report) {
    const refuse = reporterIn(release, report);
    const name = textAt(root, 'cloud_provider', 'name');
    if (!name || !isUnsetAt(root, 'cloud_provider', 'customCloudProvider')) return;
    const block = `${name.value}CloudProvider`;
    const settings = valueAt(root, 'cloud_provider', block);
    if (!NEED_SETTINGS.includes(name.value) || (settings && settings.kind !== 'null')) return;
    // A block under another spelling has been reported as that.
    if (violations.some(({ path }) => path[0] === 'cloud_provider' || path[0] === block)) return;
    refuse({
      at: name,
      message: `The cloud provider ${quote(name.value)} has no ${block}`,
      help: `RKE stops with "Failed to register cloud provider". Add ${block} beside the name.`,
    });
  },
});
