import { groupBy } from '../../core/collections.js';
import { traceToFile } from '../../core/source-file.js';
import { stringAt, valueAt, type StringValue } from '../../core/value.js';
import { declaresKind, findManifests, type ManifestOwner } from '../../kubernetes/loading.js';
import type { Manifest } from '../../kubernetes/manifest.js';
import { targets } from '../../kubernetes/target.js';
import { listScanned } from '../../repo/listing.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { clusters } from '../assemble.js';
import { attach, attachedTo, defineAttachment } from '../attachment.js';
import type { Fragment } from '../fragment.js';

/** A Plan of Rancher's system-upgrade-controller that pins a version. */
export interface SystemUpgradePlan {
  readonly name: string;
  /** What it upgrades, by its image's name. A Plan can also upgrade the operating system. */
  readonly installer: string;
  readonly version: StringValue;
}

const writtenPlans = defineAttachment<Manifest>('upgrade plans');

const GROUP = 'upgrade.cattle.io/';
const PLANS: ManifestOwner = {
  kind: 'upgrade plan',
  isCommon: true,
  isOwn: (text) => text.includes(GROUP) && declaresKind(text, (kind) => kind === 'Plan'),
  owns: ({ apiVersion, kind }) => kind === 'Plan' && apiVersion.startsWith(GROUP),
};

export function upgradePlanFragments(db: Db): Fragment[] {
  return findManifests(db, PLANS).map((plan) => {
    const { at } = plan;
    if (!at.file.derivation) listScanned(db, at.file.path, PLANS.kind);
    return { path: at.file.path, at, attachments: [attach(writtenPlans, plan)] };
  });
}

function placeOf({ written }: Manifest): string {
  const { file, start } = traceToFile(valueAt(written, 'kind') ?? written).span;
  return `${file.path} ${start}`;
}

const builtPlans = defineQuery('upgrade plans as they are applied', (db) =>
  groupBy(
    db.get(targets).flatMap(({ objects }) => objects.filter((each) => PLANS.owns(each))),
    placeOf,
  ),
);

/** Flux often fills the version in. Where builds give one Plan different versions, none is taken. */
function pinOf(db: Db, plan: Manifest): SystemUpgradePlan[] {
  const built = db.get(builtPlans).get(placeOf(plan)) ?? [plan];
  const [version, ...others] = built.map(({ root }) => stringAt(root, 'spec', 'version'));
  const image = stringAt(built[0].root, 'spec', 'upgrade', 'image')?.value ?? '';
  const installer = /(?:^|\/)([a-z\d]+)-upgrade(?:[:@]|$)/.exec(image)?.[1];
  const isCertain = version && installer !== undefined && others.every((other) => other?.value === version.value);
  return isCertain ? [{ name: plan.name ?? plan.kind, installer, version }] : [];
}

export const clustersWithPlans = defineQuery('clusters with their upgrade plans', (db) =>
  db
    .get(clusters)
    .map((cluster) => ({ cluster, plans: attachedTo(cluster, writtenPlans).flatMap((plan) => pinOf(db, plan)) })),
);
