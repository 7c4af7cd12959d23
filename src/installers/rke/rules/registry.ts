import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, switchAt, textAt } from '../../../core/settings.js';
import { entriesAt, itemsAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const FAULTS: readonly (readonly [sign: RegExp, fault: string])[] = [
  [/[<>]/, "still has a placeholder's angle brackets"],
  [/^[a-z]+:\/\//, 'has a scheme'],
  [/\/$/, 'ends with a slash'],
];

export default defineRule({
  id: 'rke/registry',
  on: rkeConfigs,
  severity: 'error',
  summary: 'Each registry is written as it appears in an image name, and one at most is the default.',
  example: {
    wrong: clusterWith('private_registries:\n  - url: https://registry.corp.example\n    is_default: true'),
    right: clusterWith('private_registries:\n  - url: registry.corp.example\n    is_default: true'),
  },
  check({ root }, report) {
    const registries = itemsAt(root, 'private_registries');
    const [first, ...others] = registries.filter((registry) => switchAt(registry, 'is_default'));
    const pinsNothing = [...entriesAt(root, 'system_images').keys()].every((name) =>
      isUnsetAt(root, 'system_images', name),
    );
    for (const registry of registries) {
      const url = textAt(registry, 'url');
      const [, fault] = FAULTS.find(([sign]) => sign.test(url?.value ?? '')) ?? [];
      if (!url || fault === undefined || url.value.includes('@')) continue;
      const plain = url.value.replace(/[<>]/g, '').replace(/^[a-z]+:\/\/|\/$/g, '');
      report({
        at: url,
        severity: registry === first && pinsNothing ? 'error' : 'warning',
        message: `The registry ${quote(url.value)} ${fault}`,
        help: `${registry === first ? 'RKE puts it before every image that is not pinned, and Docker fails with "invalid reference format"' : 'It matches no image name, so RKE pulls without these credentials'}. Write ${quote(plain)}.`,
        fix: replaceWithin(
          url,
          url.value,
          plain,
          /^(https:\/\/)?[\w.-]+(:\d+)?(\/[\w./-]*)?$/.test(url.value) ? 'safe' : 'unsafe',
        ),
      });
    }
    for (const registry of others)
      report({
        at: keyNear(registry, 'is_default'),
        severity: 'warning',
        message: 'An earlier registry is already the default',
        help: 'RKE pulls the system images from the first default registry alone. Keep is_default on one.',
        related: first ? [{ at: keyNear(first, 'is_default'), message: 'the first default' }] : [],
      });
  },
});
