import type { SourceFile } from '../../core/source-file.js';
import { parseVersion } from '../../core/version.js';
import { encodingProblem } from '../../formats/characters.js';
import { problems } from '../../formats/problem.js';
import { declaresKind, isPatch, loadManifests, type ManifestOwner } from '../../kubernetes/index.js';
import { findDocuments } from '../../repo/documents.js';
import { listSkipped } from '../../repo/listing.js';
import { statedRelease } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { COMPONENT_APIS, GROUP, readConfig, type KubeadmConfig } from './config.js';
import { founderFinder, type Joining } from './pairing.js';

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

function configsIn(db: Db, file: SourceFile): KubeadmConfig[] {
  if (isPatch(db, file.path)) {
    listSkipped(db, file.path, 'it is a patch, not a whole configuration');
    return [];
  }
  const manifests = loadManifests(file, db, OWNER) ?? [];
  if (manifests.length === 0) return [];
  const misencoded = encodingProblem(file, ['utf-8', 'utf-8-bom'], 'kubeadm');
  if (misencoded) db.note(problems, misencoded);
  return [readConfig(db, file, manifests)];
}

/** A file without a ClusterConfiguration is for the release of its cluster. */
export const kubeadmConfigs = defineQuery('kubeadm configurations', (db): KubeadmConfig[] => {
  const configs = findDocuments(db, isKubeadm).flatMap((file) => configsIn(db, file));
  const founderOf = founderFinder(configs);
  return configs.map((config) => {
    const { kubernetesVersion, pin } = config.documents.some(({ kind }) => kind === 'ClusterConfiguration')
      ? config
      : (founderOf(config) ?? config);
    const stated = parseVersion(statedRelease(db, 'kubeadm', config.file.path)?.version ?? '');
    return { ...config, kubernetesVersion, pin: stated ?? pin };
  });
});

export const joinings = defineQuery('kubeadm joins', (db): Joining[] => {
  const configs = db.get(kubeadmConfigs);
  const founderOf = founderFinder(configs);
  return configs.flatMap((joiner) => {
    const founder = joiner.join && founderOf(joiner);
    return founder ? { joiner, founder } : [];
  });
});
