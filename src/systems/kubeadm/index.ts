import { attach, fragments } from '../../cluster/fragment.js';
import { findPlaceholders, placeholders } from '../../cluster/placeholders.js';
import { defineSubject } from '../../finding/subject.js';
import { encodingProblem } from '../../formats/characters.js';
import { problems } from '../../formats/problem.js';
import { folderOf } from '../../source/paths.js';
import type { SourceFile } from '../../source/source-file.js';
import { parseVersion } from '../../source/version.js';
import { components } from '../components/index.js';
import { declaresKind, isPatch, loadManifests, usesSuperAdmin, type ManifestOwner } from '../kubernetes/index.js';
import type { Context, System } from '../system.js';
import { COMPONENT_APIS, GROUP, kubeadmConfigs, readConfig, type KubeadmConfig } from './config.js';
import { clusterFragment, nodeFragment, nodesOf } from './fragment.js';
import { founderFinder, foundings, joinings } from './pairing.js';
import { KUBEADM } from './release.js';
import { rules } from './rules/index.js';
import { componentsOf } from './static-pods.js';

const DECLARES_API = /^(\{?[ \t]{0,4})["']?apiVersion["']? ?:? *["']?kubeadm\.k8s\.io\//m;

/** Other tools' files hold kubeadm's documents too, but never at the top level. */
function isKubeadm({ text }: SourceFile): boolean {
  if (!text.includes(GROUP) || !DECLARES_API.test(text)) return false;
  return /^apiVersion *: *["']?kubeadm\./m.test(text) || declaresKind(text, (kind) => kind.endsWith('Configuration'));
}

const OWNER: ManifestOwner = {
  kind: 'kubeadm',
  isOwn: (text) => text.includes(GROUP) || text.includes('.config.k8s.io/'),
  owns: ({ apiVersion, kind }) => apiVersion.startsWith(GROUP) || COMPONENT_APIS.has(kind),
};

const filesRead = defineSubject<KubeadmConfig>('kubeadm files');

function loadFile(file: SourceFile, context: Context): void {
  if (isPatch(context.workspace, file.path)) {
    context.skipped(file.path, 'it is a patch, not a whole configuration');
    return;
  }
  const manifests = loadManifests(file, context, OWNER) ?? [];
  if (manifests.length === 0) return;
  const misencoded = encodingProblem(file, ['utf-8', 'utf-8-bom'], 'kubeadm');
  if (misencoded) context.add(problems, misencoded);
  context.add(filesRead, readConfig(file, manifests));
  // Such a file is commonly kept with blanks, to be filled in on each machine.
  for (const { written } of manifests)
    for (const placeholder of findPlaceholders(written)) context.add(placeholders, placeholder);
}

/** A file without a ClusterConfiguration is for the release of its cluster. */
function withReleases(context: Context): KubeadmConfig[] {
  const configs = context.all(filesRead);
  const founderOf = founderFinder(configs);
  return configs.map((config) => {
    const { kubernetesVersion, pin } = config.documents.some(({ kind }) => kind === 'ClusterConfiguration')
      ? config
      : (founderOf(config) ?? config);
    const stated = parseVersion(context.statedRelease('kubeadm', config.file.path)?.version ?? '');
    return { ...config, kubernetesVersion, pin: stated ?? pin };
  });
}

function assemble(context: Context): void {
  const configs = withReleases(context);
  for (const config of configs) {
    context.add(kubeadmConfigs, config);
    for (const component of componentsOf(config)) context.add(components, component);
  }
  const founderOf = founderFinder(configs);
  const joinerFolders = configs.filter(({ join, init }) => join && !init).map(({ file }) => folderOf(file.path));
  const described = new Set<string>();
  for (const config of configs.toSorted((left, right) => Number(!left.cluster) - Number(!right.cluster))) {
    const founder = founderOf(config);
    const joinKey = founder && `kubeadm:${founder.file.path}:${founder.file.derivation?.name ?? ''}`;
    if (founder && config.join) context.add(joinings, { joiner: config, founder });
    // A machine may have a file for each command, and is still one node.
    const nodes = nodesOf(config, founder).filter(({ name, address }) => {
      const identity = [joinKey ?? config.file.path, name, address.known ? address.value : ''].join('\n');
      return !described.has(identity) && described.add(identity);
    });
    if (config.cluster) {
      const { attachments = [], ...fragment } = clusterFragment(config, config.cluster, context);
      const founding = attach(foundings, {
        founder: config,
        joinerFolders,
        usesSuperAdmin: () => usesSuperAdmin(context.workspace),
      });
      context.add(fragments, { ...fragment, attachments: [...attachments, founding], nodes, joinKey });
    } else if (nodes.length > 0) context.add(fragments, { ...nodeFragment(config, nodes, !founder), joinKey });
  }
}

export const kubeadm: System = {
  name: 'kubeadm',
  installers: ['kubeadm'],
  coverage: { kubeadm: KUBEADM },
  rules,
  recognises: isKubeadm,
  load(files, context) {
    for (const file of files) loadFile(file, context);
  },
  assemble,
};
