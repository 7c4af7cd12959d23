import { groupBy, lastOfEach } from '../../../core/collections.js';
import { defineRule, type ExampleFiles, type Reporter } from '../../../core/rule.js';
import { entryAt } from '../../../core/value.js';
import { defineQuery } from '../../../workspace/query.js';
import { kustomizationAt } from '../../kustomize/index.js';
import { isReleaseBundle, objectSets } from '../../object-sets.js';
import { BOOTSTRAPPED, releaseWith } from '../../flux/examples.js';
import { objectText } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { idOf, mayShareNamespace, type Named, type Reference } from '../names.js';
import { nearMissOf } from '../near-misses.js';
import { valuesAt } from '../paths.js';
import { renameOf } from '../renames.js';
import { existsAnywhere, folderOfObject, liesBesideGap, makersOf, scopes, type Scope } from '../scopes.js';
import { mayBeDefinedUnseen } from '../unseen.js';

const KINDS = ['PersistentVolumeClaim', 'ConfigMap', 'Secret', 'ClusterIssuer', 'ClusterSecretStore', 'Middleware'];
/** For each name that is not found, this many must be, to show that the owner keeps the kind in the files. */
const FOUND_FOR_EACH = 4;

const looseObjects = defineQuery(
  'objects that nothing builds or applies',
  (db) =>
    new Set(db.get(objectSets).flatMap(({ target, isApplied, objects }) => ((target ?? isApplied) ? [] : objects))),
);

/** What the place of a reference says: a pull secret is mostly made by hand, and a published bundle works as it is. */
function isKnownToBeMadeElsewhere({ at, name, object: { root } }: Reference): boolean {
  const { file } = at;
  const isExplained = file.text
    .match(/^[ \t]*#.*/gm)
    ?.some((comment) => comment.split(/\s+/).includes(name) && /\b(?:creat|generat|manag)ed\b/.test(comment));
  return (
    isExplained === true ||
    isReleaseBundle(file) ||
    valuesAt(root, '** imagePullSecrets * name').some((value) => value === at)
  );
}

function mayBeMade(reference: Reference, scope: Scope): boolean {
  if (isKnownToBeMadeElsewhere(reference)) return true;
  // A chart does not make an "existing" claim, but one of its very name is kept from when it did.
  const isExisting = reference.kind === 'PersistentVolumeClaim' && reference.name !== reference.object.name;
  const makers = makersOf(reference, scope).filter((maker) => maker !== reference.object || !isExisting);
  // A StatefulSet numbers its claims.
  if (isExisting && /-\d+$/.test(reference.name)) return true;
  // An operator names what it makes after its namespace.
  const isOperators =
    reference.kind !== 'PersistentVolumeClaim' && reference.name.startsWith(`${reference.namespace ?? ''}-`);
  return (
    makers.length > 0 || isOperators || liesBesideGap(reference.object, scope) || mayBeDefinedUnseen(reference, scope)
  );
}

/** A Secret in plain text that nothing lists is a pattern for one that is made by hand. */
function isMeantToBeApplied({ object }: Named): boolean {
  return object.kind !== 'Secret' || object.written.entries.has('sops');
}

/** References to an object that is only in a file beside them, which nothing applies. */
function checkUnapplied(scope: Scope, report: Reporter): void {
  const { db, given } = scope.repository;
  for (const reference of scope.references) {
    const all = given.get(idOf(reference))?.filter((each) => mayShareNamespace(each, reference)) ?? [];
    const [only, another] = all;
    if (!only || another || reference.isOptional || folderOfObject(only.object) !== folderOfObject(reference.object))
      continue;
    if (
      !db.get(looseObjects).has(only.object) ||
      !isMeantToBeApplied(only) ||
      makersOf(reference, scope).some((maker) => maker !== reference.object)
    )
      continue;
    const kustomization = db.get(kustomizationAt, folderOfObject(only.object));
    if (!kustomization) continue;
    report({
      at: reference.at,
      message: `${titleOf(reference)} is defined in a file that no kustomization lists`,
      help: 'Unless someone applies that file by hand, this fails with "not found". Add it to "resources".',
      related: [
        { at: only, message: 'It is defined here' },
        {
          at: entryAt(kustomization.root, 'resources')?.key ?? kustomization.file.lineSpan(1),
          message: 'The list that lacks it',
        },
      ],
      identity: idOf(reference),
    });
  }
}

const CLAIMS = ['blog', 'mail', 'music', 'photos'];
const claim = (name: string): string =>
  objectText(
    'v1',
    'PersistentVolumeClaim',
    name,
    'spec:\n  accessModes: [ReadWriteOnce]\n  resources: { requests: { storage: 1Gi } }\n',
    'flux-system',
  );
const mounting = (name: string): string =>
  releaseWith(
    `${name}-app`,
    'chart: { spec: { chart: app, sourceRef: { kind: GitRepository, name: flux-system } } }',
    `values: { existingClaim: ${name} }`,
  );
const shop = (...documents: readonly string[]): ExampleFiles => ({
  'clusters/prod/shop.yaml': documents.join('---\n'),
});

export default defineRule({
  id: 'kubernetes/undefined-object',
  on: scopes,
  severity: 'warning',
  summary: 'A claim, ConfigMap or Secret that is named is applied, where the repository keeps its like.',
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/apps.yaml': CLAIMS.flatMap((name) => [claim(name), mounting(name)]).join('---\n'),
    },
    wrong: shop(mounting('orders')),
    right: shop(claim('orders'), mounting('orders')),
  },
  check(scope, report) {
    // A build that is broken hides objects.
    if (!scope.isApplied || !scope.target || scope.target.gaps.some(({ kind }) => kind === 'broken')) return;
    checkUnapplied(scope, report);
    const byKind = groupBy(scope.references, ({ kind, isOptional }) => (isOptional ? undefined : kind));
    for (const kind of KINDS) {
      const named = lastOfEach(byKind.get(kind) ?? [], ({ name, namespace = '' }) => `${namespace} ${name}`);
      const absent = named.filter((each) => !existsAnywhere(each, scope));
      const found = named.length - absent.length;
      if (found < FOUND_FOR_EACH) continue;
      const unexplained = absent.filter((each) => !mayBeMade(each, scope));
      if (found < unexplained.length * FOUND_FOR_EACH) continue;
      for (const reference of unexplained)
        if (!(nearMissOf(reference, scope) ?? renameOf(reference, scope)))
          report({
            at: reference.at,
            // Even an owner who keeps the other Secrets in the files makes one by hand now and then.
            severity: kind === 'Secret' ? 'notice' : undefined,
            message: `${titleOf(reference)} is not defined`,
            help: `Nearly every other ${kind} that is named is in the files. Unless something outside the repository makes this one, it fails with "not found". Add it, or correct the name.`,
            identity: idOf(reference),
          });
    }
  },
});
