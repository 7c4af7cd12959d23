import { childOf, folderOf, isWithin, nameOf, resolveInside } from '../../../core/paths.js';
import { isUnsetAt, keyNear, textAt } from '../../../core/settings.js';
import type { SourceFile } from '../../../core/source-file.js';
import { itemsAt, valueAt, type Value } from '../../../core/value.js';
import { findFiles, openNamed } from '../../../repo/documents.js';
import { loadDocument } from '../../../repo/placeholders.js';
import { statedRelease } from '../../../repo/scope.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { patchIn, unseenPatch } from '../config/patch.js';
import { assembleAll, type Layer, type Recipe } from '../machine.js';
import { pinFrom } from '../releases.js';
import { ANY } from '../shapes.js';
import { hasKubernetesDocuments, patchFrom } from './generator-input.js';
import { rootOf, type Project } from './project.js';
import { each, listOfShape, section, SWITCH, TEXT } from './talconfig-shape.js';

export const TOPF_NAME = /^topf\.ya?ml$/;
export const TOPF_ROLES = ['control-plane', 'worker'];
const PATCH_NAME = /\.ya?ml/;

const IMAGE = { ...each(TEXT, 'talosVersion schematicId factory platform'), secureboot: SWITCH, data: ANY };
const SHAPE = section({
  ...each(TEXT, 'clusterName clusterEndpoint kubernetesVersion secretsProvider nodesProvider secretsPath'),
  ...each(TEXT, 'patchesDir configDir'),
  ...IMAGE,
  nodes: listOfShape(section({ ...each(TEXT, 'host role'), ip: { type: 'address' }, ...IMAGE })),
});

function isTopfFile({ path, text }: SourceFile): boolean {
  if (TOPF_NAME.test(nameOf(path))) return /^(?:clusterName|clusterEndpoint|nodes):/m.test(text);
  return (
    /\.ya?ml$/.test(path) &&
    [/^clusterName:/m, /^clusterEndpoint:/m, /^kubernetesVersion:/m, /\shost:/, /\srole: control-plane/].every((sign) =>
      sign.test(text),
    )
  );
}

/** Nothing where the files do not show it. */
export function patchFolderOf(root: Value): string | undefined {
  const key = isUnsetAt(root, 'patchesDir') ? 'configDir' : 'patchesDir';
  const relative = isUnsetAt(root, key) ? '.' : textAt(root, key)?.value;
  return relative === undefined ? undefined : resolveInside(folderOf(root.file.path), relative);
}

/** In the order of Go's WalkDir. A folder that a link leads back into is not entered again. */
export function patchFilesIn(db: Db, folder: string, entered: readonly string[] = []): string[] {
  const real = db.realPath(folder);
  if (real === undefined || entered.some((each) => isWithin(each, real))) return [];
  return db.list(folder).flatMap((name) => {
    const path = childOf(folder, name);
    if (db.kind(path) === 'folder') return patchFilesIn(db, path, [...entered, real]);
    return PATCH_NAME.test(name) ? [path] : [];
  });
}

const topfIn = defineQuery('TOPF file', (db, file: SourceFile): Project | undefined => {
  const parsed = rootOf(db, file);
  if (!parsed) return undefined;
  const root = loadDocument(db, parsed);
  const at = keyNear(root, 'nodes');
  const folder = patchFolderOf(root);
  const pinOf = (owner: Value): Project['release'] => pinFrom(textAt(owner, 'talosVersion'), 'talosVersion says so');
  const stated = statedRelease(db, 'talos', file.path);
  const layersIn = (name: string | undefined): Layer[] => {
    const place = `a patch in ${name ?? 'its folder'}/`;
    if (folder === undefined || name === undefined) return [{ patch: unseenPatch(at), place, at }];
    return patchFilesIn(db, childOf(folder, name)).flatMap((path) => {
      const source = openNamed(db, path);
      const patch = source ? db.get(patchIn, source) : unseenPatch(at);
      return patch.isComplete && patch.roots.length === 0 ? [] : { patch, place, at: patch.at };
    });
  };
  const [forAll = [], forControlPlane = [], forWorkers = []] = ['all', ...TOPF_ROLES].map(layersIn);
  const nodes = itemsAt(root, 'nodes');
  const listed = nodes.filter((node) => TOPF_ROLES.includes(textAt(node, 'role')?.value ?? ''));
  const recipes = listed.map((node): Recipe => {
    const isWorker = textAt(node, 'role')?.value === 'worker';
    const host = textAt(node, 'host');
    const contract = (pinOf(node) ?? pinOf(root) ?? stated)?.version;
    const endpoint = hasKubernetesDocuments(contract) ? 'KubeClusterConfig.endpoint' : 'cluster.controlPlane.endpoint';
    const settings = patchFrom(node, [[endpoint, valueAt(root, 'clusterEndpoint')]]);
    return {
      name: host?.value,
      at: keyNear(node, 'host'),
      connection: isUnsetAt(node, 'ip') ? host : textAt(node, 'ip'),
      release: stated ?? pinOf(node) ?? pinOf(root),
      kubernetesVersion: textAt(root, 'kubernetesVersion'),
      generated: { role: isWorker ? 'worker' : 'controlplane', contract, at: keyNear(root, 'clusterName') },
      layers: [
        { patch: settings, place: "a key of TOPF's file", at: node, isImplied: true },
        ...forAll,
        ...(isWorker ? forWorkers : forControlPlane),
        ...layersIn(host && !/[/\\]|^\.+$/.test(host.value) ? `node/${host.value}` : undefined),
      ],
    };
  });
  const machines = assembleAll(db, recipes);
  return {
    at,
    name: textAt(root, 'clusterName')?.value,
    release: stated ?? pinOf(root),
    machines,
    namedPatches: [...forAll, ...forControlPlane, ...forWorkers].map(({ patch }) => patch),
    toolFile: {
      tool: 'TOPF',
      root,
      shape: SHAPE,
      required: [['clusterName'], ['clusterEndpoint'], ['kubernetesVersion'], ['nodes', 'nodesProvider']],
      requiredOfNodes: [['host'], ['role']],
    },
    listsEveryNode: nodes.length > 0 && machines.length === nodes.length && isUnsetAt(root, 'nodesProvider'),
  };
});

export function topfProjects(db: Db): Project[] {
  return findFiles(db, isTopfFile).flatMap((file) => db.get(topfIn, file) ?? []);
}
