import { defineRule } from '../../../core/rule.js';
import { textsAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { SERVICES } from '../config.js';
import { ownMountsOf } from '../containers.js';
import { serviceWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const OPTION = /^(ro|rw|z|Z|nocopy|r?(shared|slave|private)|consistent|cached|delegated)$/;

function formFault(bind: string): string | undefined {
  const [source, target, options, ...rest] = bind.split(':');
  if (source === '' || rest.length > 0) return 'it is not HOST_PATH:CONTAINER_PATH with options after a further colon';
  if (target !== undefined && !target.startsWith('/')) return 'the path in the container is not absolute';
  if (/^[.~]/.test(source ?? '')) return 'the path on the host is not absolute';
  const unknown = options?.split(',').find((option) => !OPTION.test(option));
  return unknown === undefined ? undefined : `Docker has no option ${quote(unknown)}`;
}

export default defineRule({
  id: 'rke/extra-bind',
  on: rkeConfigs,
  severity: 'error',
  summary: 'Docker accepts each of the extra_binds.',
  example: {
    wrong: serviceWith('kubelet', 'extra_binds:', '  - /mnt/disks:/mnt/disks:readonly'),
    right: serviceWith('kubelet', 'extra_binds:', '  - /mnt/disks:/mnt/disks:ro'),
  },
  check({ root }, report) {
    for (const service of SERVICES) {
      const earlier = new Map<string, string>();
      for (const at of textsAt(root, 'services', service, 'extra_binds')) {
        const bind = at.value.trim();
        const fault = bind.includes('$') || bind === '' ? undefined : formFault(bind);
        if (fault !== undefined) {
          const help = `Docker fails with "invalid volume specification", and ${service} never starts. Write it like /data:/data:ro.`;
          report({ at, message: `${quote(bind)} is not a valid bind: ${fault}`, help });
          continue;
        }
        const target = bind.split(':')[1]?.replace(/(?<=.)\/$/, '');
        if (target === undefined) continue;
        const isTwice = (earlier.get(target) ?? bind) !== bind;
        earlier.set(target, bind);
        if (!isTwice && !ownMountsOf(service).includes(target)) continue;
        report({
          at,
          // RKE drops a bind that is spelled exactly like its own, and their spelling varies with the release.
          severity: isTwice ? 'error' : 'warning',
          message: `${quote(target)} is already mounted in ${service}${isTwice ? '' : ' by RKE itself'}`,
          help: 'Unless the two are written exactly the same, Docker fails with "Duplicate mount point". Remove this one.',
        });
      }
    }
  },
});
