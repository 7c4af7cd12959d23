import { groupBy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { findDocuments } from '../../repo/documents.js';
import { filesAt } from '../../repo/files.js';
import { reasonToLeave, statedRelease } from '../../repo/scope.js';
import { TEMPLATE } from '../../repo/set-aside.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { textsOf } from './config/config.js';
import { lonePatchIn, type Patch } from './config/patch.js';
import { assembleAll, type Machine } from './machine.js';
import type { Pin } from './releases.js';
import type { Project } from './sources/project.js';
import { isPatchFile, TEMPLATE_ENDING } from './sources/recognise.js';
import { talhelperProjects } from './sources/talhelper.js';
import { talosctlProjects } from './sources/talosctl.js';
import { terraformPatches } from './sources/terraform.js';
import { topfProjects } from './sources/topf.js';

function patchesOf({ machines, namedPatches = [] }: Project): Patch[] {
  const layers = machines.flatMap((machine) => machine.layers).filter(({ isImplied }) => !isImplied);
  return [...new Set([...layers.map(({ patch }) => patch), ...namedPatches])];
}

/** The owner's templates, which discovery sets aside for being templates and for nothing else. */
function templatesIn(db: Db): SourceFile[] {
  return filesAt(
    db,
    db.files.filter((path) => TEMPLATE_ENDING.test(path)),
  ).filter(
    (file) =>
      isPatchFile(file) &&
      reasonToLeave(db, file.path) === TEMPLATE &&
      reasonToLeave(db, file.path.replace(TEMPLATE_ENDING, '')) === undefined,
  );
}

/** The patches and whole configurations that no tool's file or script is seen to use. */
function lonePatches(db: Db, used: readonly Patch[]): Patch[] {
  const taken = new Set(used.map(({ at }) => at.file.path));
  const found = [...findDocuments(db, isPatchFile), ...templatesIn(db)].filter(
    ({ path, derivation }) => derivation ?? !taken.has(path),
  );
  const rendered = new Set(found.filter(({ derivation }) => derivation).map(({ path }) => path));
  const files = found.filter(({ path, derivation }) => derivation ?? !rendered.has(path));
  return [...files.map((file) => db.get(lonePatchIn, file)), ...terraformPatches(db)];
}

/** Whole configurations are one cluster if they have one endpoint. */
function clusterKeyOf({ config, at, isWhole }: Machine): string {
  const [endpoint] = isWhole ? textsOf(config, 'cluster.controlPlane.endpoint', 'KubeClusterConfig.endpoint') : [];
  return `${isWhole ? 'whole' : 'patches'} ${endpoint?.value ?? folderOf(at.file.path)}`;
}

export const projects = defineQuery('Talos clusters', (db): Project[] => {
  const made = [...talhelperProjects(db), ...topfProjects(db), ...talosctlProjects(db)];
  const lone = lonePatches(db, made.flatMap(patchesOf)).flatMap((patch) => {
    const { at } = patch;
    const release = statedRelease(db, 'talos', at.file.path);
    return assembleAll(db, [{ name: undefined, at, release, layers: [{ patch, place: 'its own file', at }] }]);
  });
  const grouped = [...groupBy(lone, clusterKeyOf).values()].map((group): Project => {
    const main = group.find(({ role }) => role === 'controlplane') ?? group[0];
    const [name] = textsOf(main.config, 'cluster.clusterName', 'KubeClusterConfig.clusterName');
    const { at, release, isWhole } = main;
    return { at, name: name?.value, release, machines: group, listsEveryNode: false, isLoose: !isWhole };
  });
  return [...made, ...grouped];
});

export const machines = defineQuery('Talos machines', (db) => db.get(projects).flatMap((project) => project.machines));

export const toolFiles = defineQuery('files of talhelper and TOPF', (db) =>
  db.get(projects).flatMap(({ toolFile }) => toolFile ?? []),
);

export interface UsedPatch {
  readonly patch: Patch;
  readonly release: Pin | undefined;
  readonly tool: string | undefined;
}

/** Every patch and whole configuration, once for each cluster that has it. */
export const patches = defineQuery('Talos patches', (db): UsedPatch[] =>
  db
    .get(projects)
    .flatMap((project) =>
      patchesOf(project).map((patch) => ({ patch, release: project.release, tool: project.toolFile?.tool })),
    ),
);
