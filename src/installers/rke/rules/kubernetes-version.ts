import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, textAt } from '../../../core/settings.js';
import { compareVersions, formatVersion, isFullVersion, parseVersion } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const SEMANTIC_SUFFIX = /^(-[\dA-Za-z.-]+)?(\+[\dA-Za-z.-]+)?$/;
const BUILD_SUFFIX = /^-rancher\d+-\d+$/;
const LIST = 'Choose one that "rke config --list-version --all" prints.';

export default defineRule({
  id: 'rke/kubernetes-version',
  on: rkeConfigs,
  severity: 'error',
  summary: 'kubernetes_version has the form of the versions that RKE knows, and no pinned image overrides it.',
  example: {
    wrong: clusterWith('kubernetes_version: v1.30.5'),
    right: clusterWith('kubernetes_version: v1.30.5-rancher1-1'),
  },
  check({ root }, report) {
    const version = textAt(root, 'kubernetes_version');
    if (!version || version.value.startsWith('$')) return;
    const { value } = version;
    const image = textAt(root, 'system_images', 'kubernetes');
    const tag = image?.value.split(':').at(-1) ?? '';
    const pinned = isFullVersion(tag, 'v', /^[\w.-]*$/) ? parseVersion(tag) : undefined;
    if (!isFullVersion(value, 'v', SEMANTIC_SUFFIX)) {
      report({
        at: version,
        message: `kubernetes_version ${quote(value)} is not "v" and a three-part version, such as v1.30.5-rancher1-1`,
        help: `RKE stops with "is not valid semver" or "is not valid version". ${LIST}`,
        fix: isFullVersion(value, '', BUILD_SUFFIX) ? replaceWithin(version, value, `v${value}`, 'safe') : undefined,
      });
    } else if (!isFullVersion(value, 'v', BUILD_SUFFIX) && isUnsetAt(root, 'system_images', 'kubernetes')) {
      report({
        at: version,
        severity: 'warning',
        message: `kubernetes_version ${quote(value)} lacks the full suffix of RKE's versions, -rancherN-M`,
        help: `RKE stops with "is an unsupported Kubernetes version and system images are not populated". ${LIST}`,
      });
    } else if (image && pinned && compareVersions(pinned, value) !== 0) {
      report({
        at: version,
        severity: 'warning',
        message: `kubernetes_version is ${value}, but system_images.kubernetes pins an image of v${formatVersion(pinned)}`,
        help: 'The image wins, so the cluster runs that version with the flags and add-ons of the other. Remove system_images, or update it to match.',
        related: [{ at: image, message: 'the pinned image' }],
      });
    }
  },
});
