import { groupBy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { encodingProblem } from '../../formats/characters.js';
import { problems } from '../../formats/problem.js';
import { declaresKind, isPatch, loadManifests, type Manifest, type ManifestOwner } from '../../kubernetes/index.js';
import { findDocuments } from '../../repo/documents.js';
import { listSkipped } from '../../repo/listing.js';
import { statedRelease } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { isClusterDocument, readConfig, type K0sConfig } from './config.js';

const DECLARES_API = /apiVersion["']? ?:? *["']?k0s(ctl)?\.k0sproject\.io\//;
const KINDS = /^cluster(config)?$/i;

const OWNER: ManifestOwner = {
  kind: 'k0s',
  isOwn: (text) =>
    text.includes('.k0sproject.io/') && DECLARES_API.test(text) && declaresKind(text, (kind) => KINDS.test(kind)),
  owns: ({ apiVersion, kind }) => /^k0s(ctl)?\.k0sproject\.io\//.test(apiVersion) && KINDS.test(kind),
};

type Documents = readonly [Manifest, ...Manifest[]];

function documentsOf(file: SourceFile, db: Db): Documents | undefined {
  if (isPatch(db, file.path)) {
    listSkipped(db, file.path, 'it is a patch, not a whole configuration');
    return undefined;
  }
  const [first, ...rest] = loadManifests(file, db, OWNER) ?? [];
  const misencoded = first && encodingProblem(file, ['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be'], 'k0s');
  if (misencoded) db.note(problems, misencoded);
  return first && [first, ...rest];
}

interface K0sFile {
  readonly config: K0sConfig;
  readonly describesCluster: boolean;
  /** Shared by two files that k0sctl is given together. */
  readonly joinKey: string | undefined;
}

export const k0sFiles = defineQuery('k0s files', (db): K0sFile[] => {
  const files = findDocuments(db, ({ text }) => OWNER.isOwn(text));
  const loaded = files.map((file) => documentsOf(file, db)).filter((documents) => documents !== undefined);
  return [...groupBy(loaded, ([{ at }]) => folderOf(at.file.path))].flatMap(([folder, group]) => {
    // k0sctl can be given the settings of k0s as a second file.
    const hasSettingsBeside = group.some((documents) => !documents.some(isClusterDocument));
    const configs = group.map((documents) => {
      const stated = statedRelease(db, 'k0s', documents[0].at.file.path);
      return { documents, config: readConfig(db, documents, hasSettingsBeside, stated?.version) };
    });
    const isPair =
      configs.length === 2 &&
      hasSettingsBeside &&
      configs.some(({ config }) => config.cluster && config.spec.kind === 'unknown');
    const shared = isPair ? configs.find(({ config }) => config.release.pin)?.config.release : undefined;
    return configs.map(({ config: own, documents }) => {
      const config = { ...own, release: shared ?? own.release };
      // An object in a namespace adjusts a running cluster, and does not describe one.
      const describesCluster = config.cluster !== undefined || documents[0].namespace === undefined;
      return { config, describesCluster, joinKey: isPair ? `k0s:${folder}` : undefined };
    });
  });
});

export const k0sConfigs = defineQuery('k0s configurations', (db) => db.get(k0sFiles).map(({ config }) => config));
