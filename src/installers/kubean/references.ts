import { groupBy, lazy } from '../../core/collections.js';
import { spanOf } from '../../core/diagnostic.js';
import { SourceFile } from '../../core/source-file.js';
import { stringAt, valueAt, type StringValue, type Value } from '../../core/value.js';
import { problems } from '../../formats/problem.js';
import {
  configMaps as allConfigMaps,
  manifestsIn,
  withLayers,
  type Layered,
  type Manifest,
} from '../../kubernetes/index.js';
import { filesWithRole } from '../../repo/files.js';
import { byNearness } from '../../repo/nearness.js';
import { reasonToLeave } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { references, type Reference } from './model.js';
import { resources as allResources } from './resources.js';

/** Objects from which a controller or Kustomize makes a Secret or a ConfigMap. */
const GENERATOR =
  /^kind: *\w*(?:SealedSecret|ExternalSecret|SopsSecret|VaultStaticSecret)|^(?:secret|configMap)Generator:/m;

/** Those in the same file or, failing that, in the nearest folder that holds any. Upstream's layout reuses names across folders. */
export function nearest<T extends Manifest>(from: SourceFile, candidates: readonly T[]): readonly T[] {
  return byNearness(candidates, ({ at }) => at.file.path)(from.path).near;
}

/** Finds the objects that kubean's resources name, and records each reference for the rules. */
export class Directory {
  private readonly db: Db;
  private readonly objects: Record<Reference['kind'], () => ReadonlyMap<string, readonly Layered[]>>;
  /** Files that may hold an object that cannot be seen. */
  private readonly obscure: () => readonly SourceFile[];

  constructor(db: Db, resources: readonly Layered[], configMaps: readonly Layered[]) {
    const yamlFiles = lazy(() => filesWithRole(db, 'yaml').filter(({ path }) => reasonToLeave(db, path) === undefined));
    const secrets = (): Layered[] => {
      const files = new Set([...yamlFiles(), ...resources.map(({ at }) => at.file)]);
      const manifests = [...files].flatMap((file) => (file.text.includes('Secret') ? manifestsIn(file).manifests : []));
      return withLayers(
        db,
        manifests.filter(({ kind, apiVersion }) => kind === 'Secret' && apiVersion === 'v1'),
      );
    };
    const byName = (all: readonly Layered[]): Map<string, Layered[]> =>
      groupBy(all, ({ name, isPatch }) => (isPatch ? undefined : name));
    this.db = db;
    this.objects = {
      Cluster: lazy(() => byName(resources.filter(({ kind }) => kind === 'Cluster'))),
      ConfigMap: lazy(() => byName(configMaps)),
      Secret: lazy(() => byName(secrets())),
    };
    this.obscure = lazy(() => [
      ...[allResources, allConfigMaps]
        .flatMap((query) => db.notesUnder(query, problems))
        .flatMap(({ at }) => db.read(spanOf(at).file.path) ?? []),
      ...yamlFiles().filter(({ text }) => GENERATOR.test(text)),
      ...resources.filter(({ kind }) => !/^Cluster(Operation)?$/.test(kind)).map(({ at }) => at.file),
    ]);
  }

  /** The object that `owner`'s field names with a `name` and a `namespace`. */
  follow(
    owner: Value | undefined,
    field: string,
    kind: Reference['kind'],
    key: string | undefined,
  ): Layered | undefined {
    const name = stringAt(owner, field, 'name');
    const namespace = valueAt(owner, field, 'namespace');
    return name && this.find({ field, kind, key, name, namespace: stringAt(namespace) });
  }

  cluster(name: StringValue | undefined): Layered | undefined {
    return name && this.find({ field: 'cluster', kind: 'Cluster', key: undefined, name, namespace: undefined });
  }

  private find(wanted: Pick<Reference, 'field' | 'kind' | 'key' | 'name' | 'namespace'>): Layered | undefined {
    const { kind, name, namespace } = wanted;
    if (name.value === '') return undefined;
    const all = this.objects[kind]();
    const named = (all.get(name.value) ?? []).filter(
      (object) => !namespace || object.namespace === undefined || object.namespace === namespace.value,
    );
    const [target, rival] = nearest(name.file, named);
    const declares = ({ text, path }: SourceFile): boolean =>
      text.includes(name.value) && (path !== name.file.path || text.split(name.value).length > 2);
    const isAbsent = !target && !this.obscure().some(declares);
    const others = isAbsent ? [...(all.get(name.value) ?? []), ...nearest(name.file, [...all.values()].flat())] : [];
    const only = rival ? undefined : target;
    this.db.note(references, { ...wanted, target: only, isAbsent, others });
    return only;
  }
}
