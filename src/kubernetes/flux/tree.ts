import type { Span } from '../../core/source-file.js';
import { stringAt, valueAt } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { pastLimit, hasRoom } from '../gitops/limits.js';
import { identityOf, isKind, isOn } from '../gitops/objects.js';
import type { Manifest } from '../manifest.js';
import { idOf, namesGivenBy } from '../references/names.js';
import { MAKINGS } from '../references/table.js';
import type { Delivery, Gap, Target } from '../target.js';
import { contentOf, type Content } from './content.js';
import { isKustomization } from './declared.js';
import type { Variables } from './envsubst.js';
import { substitute, type Substituted } from './substitution.js';
import { variableSources, variablesOf, type FindSettings, type VariableSource } from './variables.js';

export interface FluxDelivery extends Delivery, Substituted {
  readonly content: Content;
  readonly variableSources: readonly VariableSource[];
  /** Absent where substitution does not run. */
  readonly variables: Variables | undefined;
  /** The Flux Operator makes its owner, which may have settings that we do not see. */
  readonly isAssumed: boolean;
}

export interface FluxTarget extends Target {
  readonly deliveries: readonly FluxDelivery[];
  /** It starts where Flux itself does, so that nothing else in the repository adds to it. */
  readonly isRooted: boolean;
}

/** Where a cluster's Kustomizations start. */
export interface Root {
  readonly path: string;
  readonly at: Span;
  readonly kustomizations: readonly Manifest[];
  /** What is applied with them by hand. */
  readonly beside?: readonly Manifest[];
  readonly start: 'bootstrap' | 'operator' | 'by hand';
}

interface Waiting {
  readonly owner: Manifest;
  readonly parent: FluxDelivery | undefined;
  readonly content: Content;
}

interface SettingsStore {
  readonly add: (objects: readonly Manifest[]) => void;
  readonly find: FindSettings;
  /** An operator's object, such as an ExternalSecret, writes to one of this kind and name too. */
  readonly isFilledByOperator: (object: Manifest) => boolean;
}

function settingsStore(): SettingsStore {
  const byName = new Map<string, Manifest>();
  const filled = new Set<string>();
  return {
    add(objects) {
      for (const made of objects.filter(({ kind }) => MAKINGS.has(kind)).flatMap(namesGivenBy)) filled.add(idOf(made));
      for (const object of objects)
        if (isKind(object, '', 'ConfigMap', 'Secret') && object.name !== undefined)
          for (const namespace of [object.namespace ?? '', '*'])
            byName.set(`${object.kind}/${namespace}/${object.name}`, object);
    },
    find: (kind, namespace, name) =>
      byName.get(`${kind}/${namespace ?? '*'}/${name}`) ?? byName.get(`${kind}//${name}`),
    isFilledByOperator: ({ kind, name = '' }) => filled.has(idOf({ kind, name })),
  };
}

function deliver({ owner, parent, content }: Waiting, settings: SettingsStore, isAssumed: boolean): FluxDelivery {
  const sources = variableSources(owner, settings.find);
  const given = variablesOf(owner, sources, settings.isFilledByOperator);
  const isForced = stringAt(owner.root, 'spec', 'postBuild', 'substituteStrategy')?.value === 'Always';
  const variables = given.byName.size > 0 || !given.isComplete || isForced ? given : undefined;
  return {
    ...(variables ? substitute(content.objects, variables) : { objects: content.objects, unset: [], mistyped: [] }),
    owner,
    parent,
    content,
    variables,
    isAssumed,
    variableSources: sources,
    entries: content.entries,
    gaps: content.gaps,
    prunes: isOn(owner, 'spec', 'prune') ? valueAt(owner.root, 'spec', 'prune') : undefined,
  };
}

/** What it builds goes to another cluster. */
function withoutRemoteObjects(owner: Manifest, content: Content): Content {
  const at = valueAt(owner.root, 'spec', 'kubeConfig');
  return at ? { ...content, objects: [], entries: [], gaps: [{ kind: 'remote', at }] } : content;
}

/** Follows a root through every Kustomization that it leads to. Each is followed once, so a cycle ends. */
export function targetOf(db: Db, root: Root): FluxTarget {
  const settings = settingsStore();
  const seen = new Set<unknown>();
  const waiting: Waiting[] = [];
  const deliveries: FluxDelivery[] = [];
  const gaps: Gap[] = root.start === 'by hand' ? [{ kind: 'unsupported', at: root.at }] : [];
  let objectCount = 0;

  function enqueue(owner: Manifest, parent: FluxDelivery | undefined): void {
    const key = identityOf(owner) ?? owner.at;
    if (seen.has(key)) return;
    seen.add(key);
    if (!hasRoom(deliveries.length + waiting.length, objectCount, parent)) {
      gaps.push(pastLimit(db, owner));
      return;
    }
    const content = withoutRemoteObjects(owner, contentOf(db, owner));
    objectCount += content.objects.length;
    settings.add(content.objects);
    waiting.push({ owner, parent, content });
  }

  // One Kustomization may supply the settings of another, so those whose settings are known go first.
  const isReady = ({ owner }: Waiting): boolean => variableSources(owner, settings.find).every(({ object }) => object);
  settings.add(root.beside ?? []);
  for (const kustomization of root.kustomizations) enqueue(kustomization, undefined);
  while (waiting.length > 0) {
    for (const next of waiting.splice(Math.max(waiting.findIndex(isReady), 0), 1)) {
      const delivery = deliver(next, settings, root.start === 'operator' && !next.parent);
      deliveries.push(delivery);
      settings.add(delivery.objects);
      for (const child of delivery.objects.filter(isKustomization)) enqueue(child, delivery);
    }
  }

  const delivered = deliveries.flatMap(({ objects }) => objects);
  const identities = new Set(delivered.map(identityOf));
  return {
    tool: 'flux',
    path: root.path,
    at: root.at,
    isRooted: root.start !== 'by hand',
    deliveries,
    objects: [...(root.beside ?? []).filter((object) => !identities.has(identityOf(object))), ...delivered],
    gaps: [...gaps, ...deliveries.flatMap((delivery) => delivery.gaps)],
  };
}
