import { mapFact, type Known } from '../../../core/fact.js';
import { folderOf, nameOf, resolveInside } from '../../../core/paths.js';
import { keyNear, switchAt, textAt } from '../../../core/settings.js';
import type { SourceFile, Span } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { classified } from '../../../core/unknowns.js';
import { entriesAt, itemsAt, valueAt, walk, type Value } from '../../../core/value.js';
import { withEntry } from '../../../formats/patch/edit.js';
import { embeddedDocument } from '../../../formats/yaml/index.js';
import { findFiles, openNamed } from '../../../repo/documents.js';
import { listChecked } from '../../../repo/listing.js';
import { loadDocument } from '../../../repo/placeholders.js';
import { statedRelease } from '../../../repo/scope.js';
import { defineNotes, defineQuery, type Db } from '../../../workspace/query.js';
import { readPatch, unseenPatch, type Patch } from '../config/patch.js';
import { assembleAll, type Layer, type Recipe } from '../machine.js';
import { pinFrom } from '../releases.js';
import { rootOf, type Project } from './project.js';
import { inherited, settingsPatch } from './talconfig-settings.js';
import { talconfigShape } from './talconfig-shape.js';
import { environmentIn, noteUnset, substituted, type Environment } from './talenv.js';

/** A file that a talconfig names, and that is not there. */
export interface MissingFile {
  readonly written: Known<string>;
  readonly path: string;
}

export const missingFiles = defineNotes<MissingFile>('files that a talconfig lacks');

export const TALCONFIG_NAME = /^talconfig\.ya?ml$/;

function isTalconfig({ path, text }: SourceFile): boolean {
  if (TALCONFIG_NAME.test(nameOf(path))) return /^(?:clusterName|nodes|endpoint):/m.test(text) && !text.includes('{%');
  return (
    /\.ya?ml$/.test(path) &&
    [/^clusterName:/m, /^endpoint:/m, /^nodes:/m, /\sipAddress:/, /\sinstallDisk/].every((sign) => sign.test(text))
  );
}

/** Reads the patches of one talconfig, each once. */
class Patches {
  private readonly read = new Map<Value | SourceFile, Patch | undefined>();
  private readonly db: Db;
  private readonly environment: Environment;

  constructor(db: Db, environment: Environment) {
    this.db = db;
    this.environment = environment;
  }

  /** The file that an `@` names. Older releases of talhelper take a path from the working folder. */
  fileAt(reference: Value): SourceFile | undefined {
    const written = textAt(classified(substituted(reference, this.environment)));
    const relative = written?.value.replace(/^@/, '').trim() ?? '';
    const paths = [folderOf(reference.file.path), ''].flatMap((folder) => resolveInside(folder, relative) ?? []);
    if (!written || paths[0] === undefined) return undefined;
    const path = paths.find((each) => this.db.kind(each) ?? this.db.isHidden(each));
    if (path === undefined) this.db.note(missingFiles, { written: { ...written, at: reference }, path: paths[0] });
    return path === undefined ? undefined : openNamed(this.db, path);
  }

  layers(list: Value | undefined, place: string, areFiles = false): Layer[] {
    if (list && list.kind !== 'list' && list.kind !== 'null') return [{ patch: unseenPatch(list), place, at: list }];
    return itemsAt(list).flatMap((at) => {
      const patch = this.once(at, () => this.patchAt(at, areFiles));
      return patch ? { patch, place, at } : [];
    });
  }

  private once(key: Value | SourceFile, compute: () => Patch | undefined): Patch | undefined {
    if (!this.read.has(key)) this.read.set(key, compute());
    return this.read.get(key);
  }

  private patchAt(item: Value, isFile: boolean): Patch | undefined {
    const { db, environment } = this;
    if (item.kind !== 'string') return unseenPatch(item);
    if (!isFile && !item.value.startsWith('@'))
      // talosctl takes a lone word for a file in the working folder.
      return /^[^\s[{]*$/.test(item.value)
        ? unseenPatch(item)
        : readPatch(db, embeddedDocument(item, 'a patch'), (root) => substituted(root, environment));
    const file = this.fileAt(item);
    if (!file) return unseenPatch(item);
    listChecked(db, file.path, 'talos');
    if (file.text.trim() === '') return undefined;
    const substitute = (root: Value): Value => {
      noteUnset(db, root, environment);
      return substituted(root, environment);
    };
    return this.once(file, () => readPatch(db, file, isFile ? undefined : substitute));
  }
}

/** Puts the patches back as they are written: they are classified once they are parsed. */
function withPatchesOf(raw: Value, loaded: Value): Value {
  if (raw.kind === 'list' && loaded.kind === 'list')
    return { ...loaded, items: loaded.items.map((item, index) => withPatchesOf(raw.items[index] ?? item, item)) };
  if (raw.kind !== 'map' || loaded.kind !== 'map') return loaded;
  return [...loaded.entries].reduce((map, [key, { value }]) => {
    const before = raw.entries.get(key)?.value ?? value;
    const isKept = key === 'patches' && !holdsCiphertext(before);
    return withEntry(map, key, isKept ? before : withPatchesOf(before, value));
  }, loaded);
}

function holdsCiphertext(list: Value): boolean {
  return itemsAt(list).some((item) => item.kind === 'string' && item.value.startsWith('ENC['));
}

function contentReferences(root: Value): Value[] {
  const found: Value[] = [];
  walk(root, (value, entry) => {
    if (value.kind === 'string' && /^@\S+$/.test(value.value) && /^contents?$/.test(String(entry?.key.value)))
      found.push(value);
  });
  return found;
}

const talconfigIn = defineQuery('talconfig', (db, file: SourceFile): Project | undefined => {
  const parsed = rootOf(db, file);
  if (!parsed) return undefined;
  const environment = environmentIn(db, folderOf(file.path));
  noteUnset(db, parsed, environment);
  const filled = substituted(parsed, environment);
  const root = withPatchesOf(filled, loadDocument(db, filled));
  const at: Span = keyNear(root, 'nodes');
  const written = pinFrom(textAt(root, 'talosVersion'), 'talosVersion says so');
  const release = statedRelease(db, 'talos', file.path) ?? written;
  const contract = (written ?? release)?.version;
  const patches = new Patches(db, environment);
  for (const reference of contentReferences(root)) patches.fileAt(reference);
  const byRole = {
    controlplane: patches.layers(valueAt(root, 'controlPlane', 'patches'), 'a patch for the control plane'),
    worker: patches.layers(valueAt(root, 'worker', 'patches'), 'a patch for the workers'),
  };
  const forAll = patches.layers(valueAt(root, 'patches'), 'a patch for every node');
  const nodes = itemsAt(root, 'nodes');
  const listed = nodes.filter((node) => node.kind === 'map' && switchAt(node, 'controlPlane') !== undefined);
  const recipes = listed.map((node): Recipe => {
    const role = switchAt(node, 'controlPlane') ? 'controlplane' : 'worker';
    const address = textAt(node, 'ipAddress');
    const first = address && mapFact(address, (text) => text.split(',')[0]?.trim());
    const ofRole = valueAt(root, role === 'worker' ? role : 'controlPlane', 'extraManifests');
    const manifests = [valueAt(node, 'extraManifests'), switchAt(node, 'overrideExtraManifests') ? undefined : ofRole];
    return {
      name: textAt(node, 'hostname')?.value,
      at: keyNear(node, 'hostname'),
      connection: first?.known ? first : undefined,
      release,
      kubernetesVersion: textAt(root, 'kubernetesVersion'),
      generated: { role, contract, at: keyNear(root, 'clusterName') },
      layers: [
        { patch: settingsPatch(root, node, contract), place: 'a key of the talconfig', at: node, isImplied: true },
        ...(switchAt(node, 'overridePatches') ? [] : byRole[role]),
        ...patches.layers(valueAt(node, 'patches'), 'a patch for this node'),
        ...forAll,
        ...manifests.flatMap((list) => patches.layers(list, 'an extra manifest', true)),
      ],
      isOpen: ['configPatches', 'inlinePatch'].some((key) => inherited(root, node, key)),
    };
  });
  const machines = assembleAll(db, recipes);
  return {
    at,
    name: textAt(root, 'clusterName')?.value,
    release,
    machines,
    namedPatches: [...byRole.controlplane, ...byRole.worker, ...forAll].map(({ patch }) => patch),
    toolFile: {
      tool: 'talhelper',
      root,
      shape: talconfigShape(),
      required: [['clusterName'], ['endpoint'], ['nodes']],
      requiredOfNodes: [['hostname'], ['ipAddress'], ['installDisk', 'installDiskSelector']],
    },
    // A misspelt `controlPlane` makes a worker, and is reported as that.
    listsEveryNode:
      nodes.length > 0 &&
      machines.length === nodes.length &&
      listed.every((node) => [...entriesAt(node).keys()].every((key) => !didYouMean(key, ['controlPlane']))),
    files: environment.files.map(({ path }) => path),
  };
});

export function talhelperProjects(db: Db): Project[] {
  return findFiles(db, isTalconfig).flatMap((file) => db.get(talconfigIn, file) ?? []);
}
