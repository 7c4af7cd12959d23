import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, switchAt, textAt } from '../../../core/settings.js';
import { entryAt } from '../../../core/value.js';
import { SERVICES, type RkeConfig } from '../config.js';
import { clusterWith, serviceWith } from '../example.js';
import { rkeConfigs } from '../files.js';

function serviceImages({ root }: RkeConfig): Diagnostic[] {
  return SERVICES.flatMap((service) => {
    const image = textAt(root, 'services', service, 'image');
    const source = service === 'etcd' ? 'etcd' : 'kubernetes';
    if (!image || image.value === textAt(root, 'system_images', source)?.value) return [];
    const help = `RKE silently overwrites it. Choose the version with kubernetes_version, or the image with system_images.${source}.`;
    return { at: image, message: `The image of ${service} has no effect`, help };
  });
}

function topLevelCertificate({ root, nodes }: RkeConfig): Diagnostic[] {
  const path = textAt(root, 'ssh_cert_path');
  const isMissed = nodes.some((node) => isUnsetAt(node, 'ssh_cert_path') && isUnsetAt(node, 'ssh_cert'));
  if (!path || !isMissed || switchAt(root, 'ssh_agent_auth') !== false) return [];
  const help = 'Unlike ssh_key_path it is not passed on, so RKE logs in with the key alone. Set it on each node.';
  return [{ at: path, message: 'The top-level ssh_cert_path has no effect', help }];
}

/** Blocks of kube-api that are off until `enabled` says otherwise, with the key that holds their settings. */
const SWITCHED_BLOCKS = {
  audit_log: 'configuration',
  event_rate_limit: 'configuration',
  secrets_encryption_config: 'custom_config',
};

function blocksLeftOff({ root }: RkeConfig): Diagnostic[] {
  return Object.entries(SWITCHED_BLOCKS).flatMap(([name, settings]) => {
    const block = entryAt(root, 'services', 'kube-api', name);
    if (block?.value.kind !== 'map' || block.value.entries.size > 1 || isUnsetAt(block.value, settings)) return [];
    return {
      at: block.key,
      message: `${name} has settings, but is not enabled`,
      help: 'RKE leaves it off. Add "enabled: true".',
    };
  });
}

export default defineRule({
  id: 'rke/ignored-setting',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'No setting is accepted by RKE and then ignored.',
  example: {
    wrong: serviceWith('kubelet', 'image: rancher/hyperkube:v1.30.5-rancher1'),
    right: clusterWith('kubernetes_version: v1.30.5-rancher1-1'),
  },
  check(config, report) {
    for (const find of [serviceImages, topLevelCertificate, blocksLeftOff])
      find(config).forEach((diagnostic) => report(diagnostic));
  },
});
