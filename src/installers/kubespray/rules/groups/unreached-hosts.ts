import type { Definition } from '../../../../ansible/index.js';
import { groupBy } from '../../../../core/collections.js';
import { defineRule } from '../../../../core/rule.js';
import { isEmpty } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { etcdType } from '../../derived.js';
import { CLUSTER, CONTROL_PLANE, WORKERS } from '../../groups.js';
import type { KubesprayCluster } from '../../model.js';
import type { Settings } from '../../settings.js';
import { HOSTS, inventoryOf, VARIABLES } from '../example.js';
import { repeatsDefault } from '../variables/lifetime.js';

/** Settings that each host of some kind reads for itself. */
interface Need {
  readonly names: RegExp;
  readonly readers: (cluster: KubesprayCluster) => readonly Settings[];
  /** With one of these, the host does without. */
  readonly unless?: readonly string[];
  readonly symptom: string;
}

const etcdAs =
  (...types: readonly string[]): Need['readers'] =>
  (cluster) =>
    cluster.etcd.filter((settings) => {
      const type = etcdType(settings, cluster);
      return type.known && types.includes(type.value);
    });

const FROM_INTERNET = 'downloads from the public address, which fails without access to the internet';
const HANDED_OUT = ['download_run_once', 'skip_downloads'];

const NEEDS: readonly Need[] = [
  {
    names: /^(?:github_url|etcd_download_url)$/,
    readers: etcdAs('host'),
    unless: ['github_url', 'etcd_download_url', ...HANDED_OUT],
    symptom: `runs etcd, and ${FROM_INTERNET}`,
  },
  {
    names: /^(?:quay|etcd)_image_repo$/,
    readers: etcdAs('docker'),
    unless: ['quay_image_repo', 'etcd_image_repo', ...HANDED_OUT],
    symptom: `runs etcd, and ${FROM_INTERNET}`,
  },
  {
    names: /^https?_proxy$/,
    readers: etcdAs('host', 'docker'),
    unless: ['proxy_env'],
    symptom: 'runs etcd, and downloads without the proxy',
  },
  {
    names:
      /^etcd_(?:version|data_dir|heartbeat_interval|election_timeout|metrics(?:_port)?|listen_metrics_urls|extra_vars|memory_limit|quota_backend_bytes|max_(?:request_bytes|snapshots|wals)|snapshot_count|compaction_retention|log_level)$/,
    readers: etcdAs('host', 'docker'),
    symptom: 'runs etcd with the default',
  },
  {
    names: /^(?:github_url|dl_k8s_io_url|kube_image_repo|(?:kubeadm|kubelet|cni|crictl|containerd|runc)_download_url)$/,
    readers: ({ nodes }) => nodes,
    unless: HANDED_OUT,
    symptom: FROM_INTERNET,
  },
];

/** A value for one host, or for a group of the owner's such as a site, is likely meant for those alone. */
const ROLE_GROUPS = new Set<string | undefined>([CLUSTER, CONTROL_PLANE, WORKERS]);

function isMeantForAll({ release }: KubesprayCluster, definition: Definition): boolean {
  const { layer, owner, value } = definition;
  const isForRole = (layer === 'group-vars' || layer === 'inline-group') && ROLE_GROUPS.has(owner);
  return isForRole && !isEmpty(value) && !release.builds.some((build) => repeatsDefault(definition, build));
}

const MIRROR = 'github_url: https://mirror.example.com/github\n';

export default defineRule({
  id: 'kubespray/unreached-hosts',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'Mirrors, proxies and the settings of etcd reach every host that reads them.',
  example: {
    given: { [HOSTS]: inventoryOf({ etcd: ['etcd1 ip=10.0.0.31'] }) },
    wrong: { 'inventory/group_vars/k8s_cluster.yml': MIRROR },
    right: { [VARIABLES]: MIRROR },
  },
  check(cluster, report) {
    if (!cluster.hostsKnown) return;
    const given = [...cluster.definitions.keys()];
    const misses = NEEDS.flatMap((need) =>
      given
        .filter((definition) => need.names.test(definition.name) && isMeantForAll(cluster, definition))
        .filter(({ name }) => cluster.release.builds.some((build) => build.reads(name)))
        .flatMap((definition) => {
          const doesWithout = (settings: Settings): boolean =>
            (need.unless ?? []).some((name) => !settings.leavesAlone(name) && !settings.off(name));
          const reader = need.readers(cluster).find((each) => each.leavesAlone(definition.name) && !doesWithout(each));
          return reader ? { need, definition, host: reader.host } : [];
        }),
    );
    // Moving the file fixes them all.
    for (const [{ need, definition, host }, ...others] of groupBy(misses, (miss) => miss.definition.at.file).values()) {
      const { name, owner = '' } = definition;
      report({
        at: definition,
        message: `${name} is set for ${owner}, so it does not reach ${quote(host.name)}, which ${need.symptom}`,
        help: 'Each host reads it from its own variables. Move it, and what it refers to, to group_vars/all.',
        related: others.map((other) => ({
          at: other.definition,
          message: `${other.definition.name} misses a host too`,
        })),
        identity: name,
      });
    }
  },
});
