import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { fileUse, placeKey, type Mention, type NameSource } from '../../repo/names.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { argoTargets } from '../argo/tree.js';
import { valuesFilesOf } from '../argo/values-files.js';
import { declaredObjects } from '../flux/declared.js';
import { dependenciesOf, sourcesOf } from '../flux/dependencies.js';
import { referenceIn, resolve, type Reference } from '../flux/references.js';
import { fluxTargets } from '../flux/roots.js';
import type { Manifest } from '../manifest.js';
import type { Build } from '../target.js';

const SETTINGS = [['valuesFrom'], ['postBuild', 'substituteFrom']];
const SECRETS = [['secretRef'], ['certSecretRef'], ['decryption', 'secretRef'], ['kubeConfig', 'secretRef']];

function referencesOf(object: Manifest): Reference[] {
  if (!object.apiVersion.includes('.fluxcd.io/')) return [];
  const spec = valueAt(object.root, 'spec');
  return [
    ...dependenciesOf(object),
    ...sourcesOf(object),
    ...SETTINGS.flatMap((path) => itemsAt(spec, ...path)).flatMap((item) => referenceIn(object, item)),
    ...SECRETS.flatMap((path) => referenceIn(object, valueAt(spec, ...path), 'Secret')),
  ];
}

function objectMentions(build: Build, references: readonly Reference[]): Mention[] {
  return references.flatMap((reference): Mention[] => {
    const at = resolve(build, reference)?.at;
    const named = at && ({ kind: 'object', key: placeKey(at) } as const);
    return named
      ? [
          { ...named, at, defines: true },
          { ...named, at: reference.name },
        ]
      : [];
  });
}

function pathMentions(holder: Value | undefined, entries: readonly string[]): Mention[] {
  const at = stringAt(holder, 'path');
  return at ? entries.map((path) => fileUse(at, path)) : [];
}

function fluxMentions(db: Db): Mention[] {
  const targets = db.get(fluxTargets);
  const applied = new Set(targets.flatMap(({ objects }) => objects.map(({ at }) => placeKey(at))));
  // What no cluster gets is read as it is written.
  const declared = { objects: db.get(declaredObjects), gaps: [] };
  const unapplied = declared.objects.filter(({ at }) => !applied.has(placeKey(at)));
  return [
    ...targets.flatMap((target) => objectMentions(target, target.objects.flatMap(referencesOf))),
    ...objectMentions(declared, unapplied.flatMap(referencesOf)),
    ...targets
      .flatMap(({ deliveries }) => deliveries)
      .flatMap(({ owner, entries }) => pathMentions(valueAt(owner.root, 'spec'), entries)),
  ];
}

function argoMentions(db: Db): Mention[] {
  return db
    .get(argoTargets)
    .flatMap(({ deliveries }) => deliveries)
    .flatMap(({ contents }) =>
      contents.flatMap((content) => [
        ...pathMentions(content.source, content.entries),
        ...valuesFilesOf(db, content, contents).flatMap((each) =>
          each.is === 'file' ? fileUse(each.at, each.path) : [],
        ),
      ]),
    );
}

const mentions = defineQuery('what Flux and Argo CD objects name', (db) => [...fluxMentions(db), ...argoMentions(db)]);

export const gitopsNames: NameSource = { mentions: (db) => db.get(mentions) };
