import { defineAttachment } from '../../cluster/attachment.js';
import { groupBy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import { textAt } from '../../core/settings.js';
import { splitEndpoint } from '../../kubernetes/components/index.js';
import type { KubeadmConfig } from './config.js';

/** A file with a JoinConfiguration, and the one that sets up the cluster that it joins. */
export interface Joining {
  readonly joiner: KubeadmConfig;
  readonly founder: KubeadmConfig;
}

/** What "kubeadm init" can find in place on the first machine of a cluster. */
export interface Founding {
  readonly founder: KubeadmConfig;
  /** The folders of the files for the machines that only join. */
  readonly joinerFolders: readonly string[];
  /** Whether anything in the repository uses super-admin.conf. */
  readonly usesSuperAdmin: () => boolean;
}

/** Attached to the cluster's fragment. */
export const foundings = defineAttachment<Founding>('kubeadm foundings');

function hostsOf({ cluster, init }: KubeadmConfig): string[] {
  const endpoints = [textAt(cluster, 'controlPlaneEndpoint'), textAt(init, 'localAPIEndpoint', 'advertiseAddress')];
  return [...new Set(endpoints.flatMap((endpoint) => (endpoint ? splitEndpoint(endpoint.value).host : [])))];
}

/** Finds the file whose ClusterConfiguration a file goes with: its own, the only one at the address that it joins, or the only one in its folder. */
export function founderFinder(configs: readonly KubeadmConfig[]): (config: KubeadmConfig) => KubeadmConfig | undefined {
  const founders = configs.filter(({ cluster }) => cluster);
  const byFolder = groupBy(founders, ({ file }) => folderOf(file.path));
  const byHost = groupBy(
    founders.flatMap((founder) => hostsOf(founder).map((host) => ({ host, founder }))),
    ({ host }) => host,
  );
  return (config) => {
    if (config.cluster) return config;
    const endpoint = textAt(config.join, 'discovery', 'bootstrapToken', 'apiServerEndpoint');
    const addressed = endpoint && byHost.get(splitEndpoint(endpoint.value).host)?.map(({ founder }) => founder);
    const beside = byFolder.get(folderOf(config.file.path));
    return [addressed, beside].find((candidates) => candidates?.length === 1)?.[0];
  };
}
