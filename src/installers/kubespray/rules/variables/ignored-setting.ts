import { defineRule } from '../../../../core/rule.js';
import { isEmpty } from '../../../../core/value.js';
import { kubesprayClusters } from '../../add-cluster.js';
import type { KubesprayCluster } from '../../model.js';
import { isUsedByOwner } from '../../own-use.js';
import type { Settings } from '../../settings.js';
import { CHECKSUM_TABLES } from '../assertions/component-versions.js';
import { withVariables } from '../example.js';

interface Ignored {
  readonly names: readonly string[];
  readonly when: (settings: Settings, cluster: KubesprayCluster) => unknown;
  /** Completes "... has no effect". */
  readonly because: string;
  readonly help: string;
}

const CONTAINERD_REGISTRIES = [
  'containerd_registries_mirrors',
  'containerd_registries',
  'containerd_insecure_registries',
];

const IGNORED: readonly Ignored[] = [
  {
    names: ['containerd_registry_auth'],
    when(settings, { release }) {
      const version = settings.text('containerd_version');
      const isSecond = settings.leavesAlone('containerd_version') || (version.known && /^v?2\./.test(version.value));
      return isSecond && release.does('has-containerd-2') && settings.is('container_manager', 'containerd');
    },
    because: 'with containerd 2, which Kubespray installs from 2.28',
    help: 'Only the configuration for containerd 1 has the credentials, so pulls from that registry are refused. Give the mirror an Authorization header in containerd_registries_mirrors, or use image pull secrets.',
  },
  {
    names: ['docker_insecure_registries', 'docker_registry_mirrors'],
    when: (settings, { nodes, etcd }) =>
      [...nodes, ...etcd].every((each) => each.is('container_manager', 'containerd')) &&
      CONTAINERD_REGISTRIES.every((name) => settings.leavesAlone(name)),
    because: 'because the runtime is containerd',
    help: "It goes only into Docker's configuration. containerd takes its registries from containerd_registries_mirrors.",
  },
  ...['kube', 'system'].map((scope): Ignored => ({
    names: ['cpu', 'memory', 'master_cpu', 'master_memory'].map((resource) => `${scope}_${resource}_reserved`),
    when: (settings, { release }) => release.does('gates-reservations') && settings.leavesAlone(`${scope}_reserved`),
    because: `because ${scope}_reserved is not set`,
    help: `This release reserves nothing without that switch, so pods may take all of a node. Set ${scope}_reserved: true.`,
  })),
  {
    names: CHECKSUM_TABLES,
    when: (settings, { release }) =>
      release.does('fixes-checksum-tables') &&
      CHECKSUM_TABLES.every((name) => settings.definition(name)?.layer !== 'extra-vars'),
    because: 'in an inventory from Kubespray 2.28',
    help: 'The tables of checksums are now role variables, which override the inventory. Pass the table with -e, or set the single checksum, such as kubelet_binary_checksum.',
  },
  {
    names: ['additional_no_proxy'],
    when: (settings) => settings.definition('no_proxy'),
    because: 'because no_proxy is set',
    help: 'no_proxy replaces the whole list that Kubespray would build from the nodes, the cluster ranges and additional_no_proxy. Set additional_no_proxy alone.',
  },
];

export default defineRule({
  id: 'kubespray/ignored-setting',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'No setting is ignored because of the container runtime or another setting.',
  example: withVariables(
    'no_proxy: localhost\nadditional_no_proxy: registry.example.com',
    'additional_no_proxy: registry.example.com',
  ),
  check(cluster, report) {
    const told = new Set<Ignored>();
    for (const [definition, settings] of cluster.definitions) {
      const { name, value } = definition;
      const ignored = IGNORED.find(({ names }) => names.includes(name));
      if (!ignored || told.has(ignored) || isEmpty(value)) continue;
      if (!ignored.when(settings, cluster) || isUsedByOwner(cluster, name)) continue;
      told.add(ignored);
      report({ at: definition, message: `${name} has no effect ${ignored.because}`, help: ignored.help });
    }
  },
});
