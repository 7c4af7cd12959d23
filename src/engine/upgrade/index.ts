import type { Stop, Upgrader } from '../../cluster/upgrade.js';
import { isAtLeast, type Finding } from '../../core/finding.js';
import { textOf } from '../../core/source-file.js';
import { overlayWorkspace } from '../../workspace/overlay.js';
import { analyseHead, check } from '../check.js';
import { parseRelease } from '../config/installer.js';
import { shownName } from '../masking/names.js';
import type { CheckOptions } from '../options.js';
import { openRevisions } from '../revisions.js';
import { chooseCluster, upgraderFor } from './choose.js';
import { limitsOf } from './limits.js';
import { belongsToOthers, pinsOf, type Pin } from './pins.js';
import type { UpgradeEdit, UpgradePlan, UpgradeStep } from './plan.js';
import { REMOVED_API, removedApis } from './removed-apis.js';
import { repinned, textAt, withOpenPatch, withPatch } from './repin.js';
import { isAhead, startOf } from './start.js';

export interface UpgradeOptions extends Pick<CheckOptions, 'root' | 'workspace' | 'config'> {
  /** A name or a path. It may be left out if the installer has one cluster. */
  readonly cluster?: string;
  /** `INSTALLER@VERSION`. */
  readonly to: string;
  /** The release that runs today, in place of the one in the files. */
  readonly from?: string;
}

/** The plan has words of its own for these. */
const REPORTED_SEPARATELY = [REMOVED_API, 'config/unknown-release'];

function pinEdit(
  { of, name, at, isLiteral, isMention }: Pin,
  old: string | undefined,
  next: string,
  stop: Stop,
): UpgradeEdit {
  const change = isLiteral ? `from ${old ?? textOf(at)} to ${next}` : `to ${next}`;
  const message = isMention ? `Change the same version here, ${change}` : `Change ${name} ${change}`;
  return {
    file: at.file.path,
    line: at.file.position(at.start).line,
    kind: isMention ? 'mention' : 'pin',
    message: withOpenPatch((of === 'release' && !isMention ? stop.repin : undefined) ?? message),
  };
}

function findingEdit({ file, line, severity, message, help, rule }: Finding): UpgradeEdit {
  return {
    file,
    line,
    kind: severity,
    message: withOpenPatch(message),
    ...(help && { help: withOpenPatch(help) }),
    rule,
  };
}

/** Messages name the release, and no line moves, so a finding is known again by its place. */
function isCoveredBy(old: Finding, finding: Finding): boolean {
  const same = (['rule', 'file', 'line', 'column'] as const).every((key) => old[key] === finding[key]);
  return same && isAtLeast(old.severity, finding.severity);
}

function missingPin(pins: readonly Pin[], { release }: Stop, upgrader: Upgrader): UpgradeEdit[] {
  if (pins.some(({ of }) => of === 'release' || upgrader.kubernetesSuffix !== undefined)) return [];
  const message = `Use ${upgrader.coverage.tool} ${withOpenPatch(withPatch(release))}; we found no line that pins it`;
  return [{ file: null, line: null, kind: 'pin', message }];
}

const shown = (version: string | undefined): string | null =>
  version === undefined ? null : withOpenPatch(withPatch(version));

/**
 * The installer gives the route. At each stop the pins are edited in memory and the repository is checked again, so
 * every rule that depends on a release is applied.
 * @throws UsageError where the cluster or the versions allow no plan.
 */
export async function planUpgrade({ root, workspace: given, config, ...asked }: UpgradeOptions): Promise<UpgradePlan> {
  const { name: installer, version: to } = parseRelease(asked.to);
  const stated = asked.from && parseRelease(`${installer}@${asked.from.replace(`${installer}@`, '')}`).version;
  const workspace = openRevisions({ root, workspace: given }).head;
  const db = await analyseHead({ workspace, config });
  const upgrader = upgraderFor(db, installer);
  const environment = chooseCluster(db, installer, asked.cluster);
  const { cluster } = environment;
  const from = startOf(db, environment, upgrader, stated);
  const stops = isAhead(to, from, upgrader) ? upgrader.route(from, to, cluster) : [];
  const pins = pinsOf(db, cluster, upgrader);
  const texts = new Map<Pin, string>();

  async function findingsWith(release: string | undefined): Promise<Finding[]> {
    const { findings, failedRules } = await check({
      workspace: overlayWorkspace(workspace, repinned(texts)),
      config,
      installer: release === undefined ? [] : `${installer}@${withPatch(release)}`,
    });
    if (failedRules) throw new Error(`the rule ${failedRules[0]?.rule ?? ''} failed, so the plan would be incomplete`);
    return findings.filter(({ file }) => !belongsToOthers(db, cluster, file));
  }

  const reported = await findingsWith(stated);
  const errors = reported.filter(({ severity }) => severity === 'error').length;
  const steps: UpgradeStep[] = [];
  let last = from;
  for (const stop of stops) {
    const pinEdits = pins.flatMap((pin) => {
      const [old, next] = [texts.get(pin), textAt(pin, stop, upgrader)];
      if (next === undefined || next === (old ?? textOf(pin.at))) return [];
      if (stop[pin.of] === last[pin.of] && !(pin.isLiteral && stop.kubernetesPrefix !== undefined)) return [];
      texts.set(pin, next);
      return pinEdit(pin, old, next, stop);
    });
    const fresh = (await findingsWith(stop.release)).filter(
      (finding) => !REPORTED_SEPARATELY.includes(finding.rule) && !reported.some((old) => isCoveredBy(old, finding)),
    );
    reported.push(...fresh);
    steps.push({
      version: shown(stop.release) ?? '',
      kubernetesVersion: shown(stop.kubernetes),
      notes: stop.notes ?? [],
      edits: [
        ...(stop.release === last.release ? [] : missingPin(pins, stop, upgrader)),
        ...pinEdits,
        ...(stop.kubernetes === undefined ? [] : removedApis(db, cluster, last.kubernetes, stop.kubernetes)),
        ...fresh.map(findingEdit),
      ],
    });
    last = { release: stop.release, kubernetes: stop.kubernetes ?? last.kubernetes };
  }
  return {
    cluster: shownName(environment.name),
    path: cluster.path,
    installer,
    from: { version: from.release, kubernetesVersion: from.kubernetes ?? null },
    procedure: upgrader.procedure,
    steps,
    limits: limitsOf(db, cluster, upgrader, { from, stops, pins, errors }),
  };
}
