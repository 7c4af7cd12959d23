import { groupBy, memoize, memoizeByText } from '../../../core/collections.js';
import { insertBefore, replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { textOf, type SourceFile } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { valueAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { baseRevision, defineQuery } from '../../../workspace/query.js';
import { configMapWith } from '../../examples.js';
import { identityOf } from '../../gitops/objects.js';
import type { Variables } from '../envsubst.js';
import { shopWithPostBuild } from '../examples.js';
import { mayBeMade, referenceIn } from '../references.js';
import { fluxDeliveries, type FluxCluster } from '../subjects.js';
import type { Use } from '../substitution.js';
import type { FluxDelivery } from '../tree.js';

const EFFECT =
  'Flux up to 2.8 silently puts empty text there; from 2.9 the Kustomization fails with "variable not set (strict mode)".';
const ESCAPE =
  'If it is for a script or a dashboard, write "$${NAME}", or annotate the object with "kustomize.toolkit.fluxcd.io/substitute: disabled".';

const REMOVED = 'This change removes or renames it. Use its new name, or set it again.';

const keyOf = ({ target, owner }: Pick<FluxCluster & FluxDelivery, 'target' | 'owner'>): string =>
  `${target.path} ${identityOf(owner) ?? ''}`;

const isDashboard = memoize(({ text }: SourceFile) => /"panels": *\[/.test(text));

/** For each name that a file reads, whether it does so only in comments. */
const onlyInComments = memoize(({ text }: SourceFile) => {
  const byName = new Map<string | undefined, boolean>();
  for (const line of text.replaceAll('$$', '').split('\n')) {
    const comment = /^\s*(?:#|\/\/)|\s# /.exec(line)?.index ?? Infinity;
    for (const { 1: name, index } of line.matchAll(/\$\{(\w+)\}/g))
      byName.set(name, index > comment && byName.get(name) !== false);
  }
  return byName;
});

/** Empty text does no harm in a comment of an embedded file, and Grafana falls back to its default data source. */
function mildKindOf({ name, at: { file } }: Use): 'comment' | 'dashboard' | undefined {
  if (isDashboard(file)) return 'dashboard';
  return onlyInComments(file).get(name) ? 'comment' : undefined;
}

/** The variables that the same Kustomization had before the change. */
const earlierVariables = defineQuery('variables before the change', (db) => {
  const before = db.get(baseRevision)?.get(fluxDeliveries) ?? [];
  return new Map(before.map((delivery) => [keyOf(delivery), delivery.variables]));
});

/** The one variable that a change adds, where it removes just one. */
function renamedTo(before: Variables, after: Variables): string | undefined {
  const onlyIn = (one: Variables, other: Variables): string[] =>
    [...one.byName.keys()].filter((name) => !other.byName.has(name));
  const added = onlyIn(after, before);
  return added.length === 1 && onlyIn(before, after).length === 1 ? added[0] : undefined;
}

export default defineRule({
  id: 'flux/unset-variable',
  on: fluxDeliveries,
  severity: 'error',
  summary: 'Under `postBuild`, each `${NAME}` without a default is set by a source.',
  example: {
    given: shopWithPostBuild('substitute:', '  CLUSTER_DOMAIN: example.com'),
    wrong: { 'apps/shop/settings.yaml': configMapWith('shop', ['host: shop.${CLUSTER_DOMIAN}'], 'shop') },
    right: { 'apps/shop/settings.yaml': configMapWith('shop', ['host: shop.${CLUSTER_DOMAIN}'], 'shop') },
  },
  check({ db, target, owner, unset, variables, variableSources }, report) {
    if (!variables || unset.length === 0) return;
    const absent = variableSources.flatMap(({ item, object }) => (object ? [] : [referenceIn(owner, item)[0]]));
    const isComplete =
      variables.isComplete && absent.every((reference) => reference && !mayBeMade({ db, target }, reference));
    const before = db.get(earlierVariables).get(keyOf({ target, owner }));
    const meantBy = memoizeByText(
      (name) =>
        (before?.byName.has(name) ? renamedTo(before, variables) : undefined) ??
        didYouMean(name, variables.byName.keys(), 'variable'),
    );
    // A source that we cannot read may set anything, so then only a near miss is worth a word.
    const uses = unset.filter(({ name }) => isComplete || meantBy(name) !== undefined);
    const isCertain = isComplete && absent.length === 0 && target.isRooted;
    const placeOf = ({ at, name }: Use): string => `${at.file.path} ${name}`;
    const distinct = [...groupBy(uses, placeOf).values()].map(([use]) => ({ ...use, mild: mildKindOf(use) }));
    for (const [, group] of groupBy(distinct, ({ at, mild }) => mild ?? at.file.path)) {
      const [{ at, name, mild }] = group;
      const names = [...new Set(group.map((use) => use.name))];
      const meant = meantBy(name);
      const related = group.slice(1, 10).map((use) => ({ at: use.at, message: `${quote(use.name)} is read here` }));
      const wasSet = before?.byName.has(name) === true;
      const remedy = wasSet ? REMOVED : `Set it under "postBuild", or give a default with "\${NAME:=value}". ${ESCAPE}`;
      const escape = !wasSet && textOf(at) === `\${${name}}` ? insertBefore(at, '$', 'unsafe') : undefined;
      report({
        at,
        severity: isCertain && !mild ? 'error' : 'warning',
        message: `Nothing sets the variable${names.length > 1 ? 's' : ''} ${listOf(names.map(quote))} for Flux to substitute${meant ? `; did you mean ${quote(meant)}?` : ''}`,
        help: `${EFFECT} ${remedy}`,
        related: [
          { at: valueAt(owner.root, 'spec', 'postBuild') ?? owner, message: 'The sources of variables' },
          ...related,
        ],
        fix: meant ? replaceWithin(at, name, meant, 'unsafe') : escape,
        identity: name,
        instances: names,
      });
    }
  },
});
