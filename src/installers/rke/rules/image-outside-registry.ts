import { defineRule } from '../../../core/rule.js';
import { switchAt, textAt } from '../../../core/settings.js';
import { entriesAt, itemsAt } from '../../../core/value.js';
import { count, quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const PUBLIC_REGISTRY =
  /^((index\.|registry-1\.)?docker\.io|quay\.io|(k8s\.)?gcr\.io|ghcr\.io|registry\.k8s\.io)(\/|$)/;
/** Docker takes the first part of a name for a host if it has a dot or a port. */
const HAS_HOST = /^([^/]*[.:][^/]*|localhost)\//;
const REGISTRY = 'private_registries:\n  - url: registry.corp.example\n    is_default: true';

export default defineRule({
  id: 'rke/image-outside-registry',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'Where a private registry is the default, system_images are pulled from it too.',
  example: {
    wrong: clusterWith(`${REGISTRY}\nsystem_images:\n  alpine: rancher/rke-tools:v0.1.100`),
    right: clusterWith(`${REGISTRY}\nsystem_images:\n  alpine: registry.corp.example/rancher/rke-tools:v0.1.100`),
  },
  check({ root }, report) {
    const registry = itemsAt(root, 'private_registries').find((each) => switchAt(each, 'is_default'));
    const url = textAt(registry, 'url');
    // rke/registry reports an address that no image name can start with.
    if (!url || PUBLIC_REGISTRY.test(url.value) || !HAS_HOST.test(`${url.value}/`) || /[<@$]|:\/\//.test(url.value))
      return;
    const outside = [...entriesAt(root, 'system_images').keys()]
      .flatMap((name) => textAt(root, 'system_images', name) ?? [])
      .filter(({ value }) => !value.includes('$') && (!HAS_HOST.test(value) || PUBLIC_REGISTRY.test(value)));
    if (!outside[0]) return;
    report({
      at: outside[0],
      message: `system_images has ${count(outside.length, 'image', 'images')} outside the default registry ${quote(url.value)}`,
      help: 'RKE puts the registry only before its own default images. It pulls these as written, from Docker Hub or another public registry, which fails on a host without internet access. Put the registry before each, or remove them.',
      related: [{ at: url, message: 'the default registry' }],
      identity: 'outside',
    });
  },
});
