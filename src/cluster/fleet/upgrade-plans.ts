import { stringAt, type StringValue } from '../../core/value.js';
import { declaresKind, findManifests, type ManifestOwner } from '../../kubernetes/loading.js';
import { listScanned } from '../../repo/listing.js';
import type { Db } from '../../workspace/query.js';
import { attach, defineAttachment } from '../attachment.js';
import type { Fragment } from '../fragment.js';

/** A Plan of Rancher's system-upgrade-controller that pins a version. */
export interface UpgradePlan {
  readonly name: string;
  /** What it upgrades, by its image's name. A Plan can also upgrade the operating system. */
  readonly installer: string;
  readonly version: StringValue;
}

export const upgradePlans = defineAttachment<UpgradePlan>('upgrade plans');

const GROUP = 'upgrade.cattle.io/';
const PLANS: ManifestOwner = {
  kind: 'upgrade plan',
  isCommon: true,
  isOwn: (text) => text.includes(GROUP) && declaresKind(text, (kind) => kind === 'Plan'),
  owns: ({ apiVersion, kind }) => kind === 'Plan' && apiVersion.startsWith(GROUP),
};

export function upgradePlanFragments(db: Db): Fragment[] {
  return findManifests(db, PLANS).flatMap(({ root, name = 'Plan', at }) => {
    const version = stringAt(root, 'spec', 'version');
    const image = stringAt(root, 'spec', 'upgrade', 'image')?.value ?? '';
    const installer = /(?:^|\/)([a-z\d]+)-upgrade(?:[:@]|$)/.exec(image)?.[1];
    if (!at.file.derivation) listScanned(db, at.file.path, PLANS.kind);
    if (!version || installer === undefined) return [];
    return [{ path: at.file.path, at, attachments: [attach(upgradePlans, { name, installer, version })] }];
  });
}
