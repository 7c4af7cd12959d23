import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, switchAt } from '../../../core/settings.js';
import { itemsAt, valueAt } from '../../../core/value.js';
import { validatesHosts } from '../config.js';
import { hostWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const OTHER_SOURCES = ['uploadBinary', 'k0sBinaryPath', 'k0sDownloadURL'];
const EITHER = [
  ['src', 'data'],
  ['dst', 'dstDir'],
];

export default defineRule({
  id: 'k0s/host-files',
  on: k0sConfigs,
  severity: 'error',
  summary: 'The k0s binary and each uploaded file have one source, and each file a destination.',
  example: { wrong: hostWith('useExistingK0s: true', 'uploadBinary: true'), right: hostWith('useExistingK0s: true') },
  check(config, report) {
    const { hosts, clusterViolations } = config;
    const hasStrayKeys = clusterViolations.some(({ path }) => path[3] === 'files');
    for (const { root } of hosts) {
      for (const key of switchAt(root, 'useExistingK0s') ? OTHER_SOURCES : []) {
        if (switchAt(root, key) === false || valueAt(root, key)?.kind === 'unknown') continue;
        report({
          at: keyNear(root, key),
          severity: validatesHosts(config) ? 'error' : 'warning',
          message: `${key} is set together with useExistingK0s`,
          help: 'In a cluster of several hosts, k0sctl stops with "when useExistingK0s is true". Keep one.',
        });
      }
      for (const file of hasStrayKeys ? [] : itemsAt(root, 'files')) {
        for (const keys of EITHER.filter((pair) => pair.every((key) => isUnsetAt(file, key))))
          report({
            at: keyNear(file),
            message: `This file has no ${keys.join(' or ')}`,
            help: `k0sctl stops with "${keys.join(' or ').toLowerCase()} required". Add one.`,
          });
      }
    }
  },
});
