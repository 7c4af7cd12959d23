import { fragments } from '../../cluster/fragment.js';
import { findPlaceholders, placeholders } from '../../cluster/placeholders.js';
import { encodingProblem } from '../../formats/characters.js';
import { problems } from '../../formats/problem.js';
import { groupBy } from '../../source/collections.js';
import { folderOf } from '../../source/paths.js';
import { textAt } from '../../source/settings.js';
import type { SourceFile } from '../../source/source-file.js';
import { itemsAt, valueAt } from '../../source/value.js';
import { components, flagsIn, type Component, type ComponentName } from '../components/index.js';
import { declaresKind, isPatch, loadManifests, type Manifest, type ManifestOwner } from '../kubernetes/index.js';
import type { Context, System } from '../system.js';
import { isClusterDocument, k0sConfigs, readConfig, type K0sConfig } from './config.js';
import { fragmentOf, versionOf } from './fragment.js';
import { K0S } from './release.js';
import { rules } from './rules/index.js';

const DECLARES_API = /apiVersion["']? ?:? *["']?k0s(ctl)?\.k0sproject\.io\//;
const KINDS = /^cluster(config)?$/i;

const OWNER: ManifestOwner = {
  kind: 'k0s',
  isOwn: (text) =>
    text.includes('.k0sproject.io/') && DECLARES_API.test(text) && declaresKind(text, (kind) => KINDS.test(kind)),
  owns: ({ apiVersion, kind }) => /^k0s(ctl)?\.k0sproject\.io\//.test(apiVersion) && KINDS.test(kind),
};

const PROGRAMS: readonly (readonly [ComponentName, string])[] = [
  ['kube-apiserver', 'api'],
  ['kube-controller-manager', 'controllerManager'],
  ['kube-scheduler', 'scheduler'],
  ['etcd', 'storage.etcd'],
];

function componentsOf(config: K0sConfig): Component[] {
  const labels = config.hosts
    .filter(({ role }) => role !== undefined && role !== 'controller')
    .flatMap(({ flags }) => flags.filter(({ name }) => name === '--labels'))
    .map(({ value, written }) => ({ name: 'node-labels', at: written.at, value: { ...written, value } }));
  const gates = itemsAt(config.spec, 'featureGates').flatMap((gate) => textAt(gate, 'name') ?? []);
  const programs = PROGRAMS.map(([name, path]) => ({
    name,
    flags: flagsIn(valueAt(config.spec, ...path.split('.'), 'extraArgs')),
  }));
  return [...programs, { name: 'kubelet' as const, flags: labels, gates }].map((program) => ({
    ...program,
    kubernetesVersion: versionOf(config),
  }));
}

type Documents = readonly [Manifest, ...Manifest[]];

function documentsOf(file: SourceFile, context: Context): Documents | undefined {
  if (isPatch(context.workspace, file.path)) {
    context.skipped(file.path, 'it is a patch, not a whole configuration');
    return undefined;
  }
  const [first, ...rest] = loadManifests(file, context, OWNER) ?? [];
  const misencoded = first && encodingProblem(file, ['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be'], 'k0s');
  if (misencoded) context.add(problems, misencoded);
  return first && [first, ...rest];
}

function addModels(config: K0sConfig, documents: Documents, context: Context): void {
  context.add(k0sConfigs, config);
  for (const component of componentsOf(config)) context.add(components, component);
  const found = documents.flatMap(({ written }) => findPlaceholders(written));
  for (const placeholder of found) context.add(placeholders, placeholder);
}

function load(files: readonly SourceFile[], context: Context): void {
  const loaded = files.map((file) => documentsOf(file, context)).filter((documents) => documents !== undefined);
  for (const [folder, group] of groupBy(loaded, ([{ at }]) => folderOf(at.file.path))) {
    // k0sctl can be given the settings of k0s as a second file.
    const hasSettingsBeside = group.some((documents) => !documents.some(isClusterDocument));
    const configs = group.map((documents) => {
      const stated = context.statedRelease('k0s', documents[0].at.file.path);
      return { documents, config: readConfig(documents, hasSettingsBeside, stated?.version) };
    });
    const isPair =
      configs.length === 2 &&
      hasSettingsBeside &&
      configs.some(({ config }) => config.cluster && config.spec.kind === 'unknown');
    const shared = isPair ? configs.find(({ config }) => config.release.pin)?.config.release : undefined;
    for (const { config: own, documents } of configs) {
      const config = { ...own, release: shared ?? own.release };
      addModels(config, documents, context);
      // An object in a namespace adjusts a running cluster, and does not describe one.
      if (!config.cluster && documents[0].namespace !== undefined) continue;
      const fragment = fragmentOf(config, context.statedRelease('k0s', config.at.file.path), context.workspace);
      context.add(fragments, { ...fragment, joinKey: isPair ? `k0s:${folder}` : undefined });
    }
  }
}

export const k0s: System = {
  name: 'k0s',
  installers: ['k0s'],
  coverage: { k0s: K0S },
  rules,
  recognises: (file) => OWNER.isOwn(file.text),
  load,
};
