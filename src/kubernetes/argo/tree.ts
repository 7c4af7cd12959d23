import { groupBy, lazy } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { ancestorsOf, folderOf, nameOf } from '../../core/paths.js';
import { stringAt, valueAt } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { withDefaultNamespace } from '../gitops/folders.js';
import { pastLimit, hasRoom } from '../gitops/limits.js';
import { isOn, switchAt } from '../gitops/objects.js';
import { isCommentedOut } from '../kustomize/builders.js';
import { builtFolder, rootFolders } from '../kustomize/index.js';
import { allKustomizations } from '../kustomize/kustomization.js';
import { isOnlyPatch } from '../kustomize/layers.js';
import type { Manifest } from '../manifest.js';
import type { Delivery, Gap, Target } from '../target.js';
import { contentOf, type SourceContent } from './content.js';
import { declaredArgoObjects, isApplication, isApplicationSet, sourcesIn } from './declared.js';
import { generatedBy } from './generators.js';

export interface ArgoDelivery extends Delivery {
  readonly contents: readonly SourceContent[];
}

export interface ArgoTarget extends Target {
  readonly deliveries: readonly ArgoDelivery[];
}

const OWN_CLUSTER = /^(?:in-cluster|https:\/\/kubernetes\.default\.svc(?:\.cluster\.local)?(?::443)?\/?)$/;

const makesApplications = (object: Manifest): boolean => isApplication(object) || isApplicationSet(object);
const fileOf = ({ written }: Manifest): string => written.file.path;

/** Empty for the cluster in which Argo CD runs. */
function destinationOf({ written }: Manifest): string {
  const destination = valueAt(written, 'spec', 'destination');
  const name = (stringAt(destination, 'name') ?? stringAt(destination, 'server'))?.value ?? '';
  return OWN_CLUSTER.test(name) ? '' : name;
}

function deliver(db: Db, owner: Manifest, parent: ArgoDelivery | undefined, set: Manifest | undefined): ArgoDelivery {
  const contents = sourcesIn(valueAt(owner.root, 'spec')).map((source) => contentOf(db, source));
  const namespace = stringAt(owner.root, 'spec', 'destination', 'namespace')?.value;
  const automated = ['spec', 'syncPolicy', 'automated'];
  const prunes = isOn(owner, ...automated, 'prune') && switchAt(owner, ...automated, 'enabled') !== false;
  return {
    owner,
    parent,
    set,
    contents,
    objects: contents.flatMap(({ objects }) => objects).map((object) => withDefaultNamespace(object, namespace)),
    gaps: contents.flatMap(({ gaps }) => gaps),
    entries: contents.flatMap(({ entries }) => entries),
    prunes: prunes ? valueAt(owner.root, ...automated, 'prune') : undefined,
  };
}

interface Tree {
  readonly roots: readonly [Manifest, ...Manifest[]];
  readonly deliveries: readonly ArgoDelivery[];
  readonly gaps: readonly Gap[];
}

/** Follows Applications through every one that they apply or generate. Each is followed once, so a cycle ends. */
function treeOf(db: Db, roots: Tree['roots']): Tree {
  const seen = new Set<unknown>();
  const deliveries: ArgoDelivery[] = [];
  const gaps: Gap[] = [];
  let [objectCount, generated] = [0, 0];
  const queue = roots.map((owner): { owner: Manifest; parent?: ArgoDelivery; set?: Manifest } => ({ owner }));
  for (const { owner, parent, set } of queue) {
    const key = owner.name === undefined ? owner.written : [owner.kind, owner.name, destinationOf(owner)].join('/');
    if (seen.has(key)) continue;
    seen.add(key);
    if (
      !hasRoom(deliveries.length, objectCount, parent) ||
      (isApplicationSet(owner) && generated > LIMITS.deliveries)
    ) {
      gaps.push(pastLimit(db, set ?? owner));
      continue;
    }
    if (isApplicationSet(owner)) {
      const { applications, isComplete } = generatedBy(db, owner);
      generated += applications.length;
      if (!isComplete) gaps.push({ kind: 'unsupported', at: owner.at });
      queue.push(...applications.map((application) => ({ owner: application, parent, set: owner })));
      continue;
    }
    const delivery = deliver(db, owner, parent, set);
    deliveries.push(delivery);
    objectCount += delivery.objects.length;
    queue.push(...delivery.objects.filter(makesApplications).map((child) => ({ owner: child, parent: delivery })));
  }
  return { roots, deliveries, gaps };
}

function filesAppliedBy({ deliveries }: Tree): Set<string> {
  return new Set(deliveries.flatMap(({ objects }) => objects.filter(makesApplications).map(fileOf)));
}

function filesListedByKustomizations(db: Db): Set<string> {
  const includes = db.get(allKustomizations).flatMap((kustomization) => kustomization.includes);
  return new Set(includes.flatMap(({ place }) => (place.is === 'file' ? place.path : [])));
}

/** A patch is no Application, and one that an overlay patches is never applied as it is written. */
function declaredAsBuilt(db: Db, listed: ReadonlySet<string>): Manifest[] {
  const originOf = (object: Manifest): string => `${object.written.start} ${fileOf(object)}`;
  const built = lazy(() => {
    const objects = db.get(rootFolders).flatMap((folder) => db.get(builtFolder, folder).objects);
    return groupBy(objects.filter(makesApplications), originOf);
  });
  return db
    .get(declaredArgoObjects)
    .filter((object) => makesApplications(object) && !isOnlyPatch(db, fileOf(object)))
    .map((object) => (listed.has(fileOf(object)) ? built().get(originOf(object))?.[0] : undefined) ?? object);
}

/** The Applications and ApplicationSets that no other applies, without those that an app of apps leaves out. */
function outermost(db: Db): { root: Manifest; path: string }[] {
  if (db.get(declaredArgoObjects).length === 0) return [];
  const listed = filesListedByKustomizations(db);
  const byFile = groupBy(declaredAsBuilt(db, listed), fileOf);
  const applies = new Map<string, Set<string>>();
  const parentFolders = new Set<string>();
  const reached = new Set<string>();
  for (const [file, roots] of [...byFile].sort(([left], [right]) => (left < right ? -1 : 1))) {
    // An earlier file's tree holds all of this one's.
    if (reached.has(file)) continue;
    const tree = treeOf(db, roots);
    const applied = filesAppliedBy(tree);
    applies.set(file, applied);
    for (const each of applied) reached.add(each);
    for (const { folder, objects } of tree.deliveries.flatMap(({ contents }) => contents))
      if (folder && objects.length > 0 && objects.filter(makesApplications).length * 2 > objects.length)
        parentFolders.add(folder);
  }
  // Of two that apply each other, the first stands for both.
  const isBelow = (file: string, other: string): boolean =>
    other !== file && applies.get(other)?.has(file) === true && (!applies.get(file)?.has(other) || other < file);
  const parents = [...applies].filter(([, files]) => files.size > 0).map(([file]) => file);
  const listedFolders = new Set([...byFile.keys()].filter((file) => listed.has(file)).map(folderOf));
  const isPassedOver = (file: string): boolean => listedFolders.has(folderOf(file)) && !listed.has(file);
  const isLeftOut = (file: string): boolean =>
    !parents.includes(file) &&
    (ancestorsOf(file).some((folder) => parentFolders.has(folder)) || isPassedOver(file) || isCommentedOut(db, file));
  return [...byFile].flatMap(([file, roots]) =>
    parents.some((other) => isBelow(file, other)) || isLeftOut(file)
      ? []
      : roots.map((root) => ({ root, path: rootPathOf(file, parents.includes(file)) })),
  );
}

function targetsOf(db: Db, path: string, roots: Tree['roots']): ArgoTarget[] {
  const tree = treeOf(db, roots);
  const { at } = roots[0];
  // Whoever applies the roots may apply more.
  const gaps: Gap[] = [{ kind: 'unsupported', at }, ...tree.gaps];
  const applied = filesAppliedBy(tree);
  const byHand = roots.filter((root) => !applied.has(fileOf(root)));
  const byDestination = new Map<string, ArgoDelivery[]>([
    ['', []],
    ...groupBy(tree.deliveries, ({ owner }) => destinationOf(owner)),
  ]);
  return [...byDestination].map(([destination, deliveries]) => ({
    tool: 'argo',
    path,
    at,
    ...(destination !== '' && { destination }),
    deliveries,
    objects: [...(destination === '' ? byHand : []), ...deliveries.flatMap(({ objects }) => objects)],
    gaps: [...gaps, ...deliveries.flatMap((delivery) => delivery.gaps)],
  }));
}

/** Each app of apps is a root. Other Applications are taken for one cluster's where they share a folder and no name says otherwise. */
function rootPathOf(file: string, isParent: boolean): string {
  return isParent || ENVIRONMENT.test(nameOf(file)) ? file : folderOf(file);
}

const ENVIRONMENT = /(?<![a-z])(?:prod(?:uction)?|prd|stag(?:e|ing)|stg|dev(?:elopment)?|test|qa|uat)(?![a-z])/i;

/** What each cluster gets from Argo CD. */
export const argoTargets = defineQuery('Argo CD targets', (db): ArgoTarget[] =>
  [...groupBy(outermost(db), ({ path }) => path)].flatMap(([path, [first, ...more]]) =>
    targetsOf(db, path, [first.root, ...more.map(({ root }) => root)]),
  ),
);

export const argoDeliveries = defineQuery('Argo CD Applications', (db) =>
  db.get(argoTargets).flatMap(({ deliveries }) => deliveries.map((delivery) => ({ db, ...delivery }))),
);
