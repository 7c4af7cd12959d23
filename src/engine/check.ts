import { auditDay } from '../cluster/fleet/support.js';
import type { Rule } from '../core/rule.js';
import { UsageError } from '../core/usage-error.js';
import { everything, type Db } from '../workspace/query.js';
import type { Workspace } from '../workspace/workspace.js';
import { analyse } from './analyse.js';
import { buildReport } from './build-report.js';
import { requireValidOptions } from './check-options.js';
import { newlySilenced } from './compare/silenced.js';
import { declareCluster } from './config/declared-clusters.js';
import { installerVersions } from './config/installer.js';
import { loadSettings, type Settings } from './config/settings.js';
import { today } from './fleet/today.js';
import { judge, type Judgement } from './judge.js';
import type { CheckOptions } from './options.js';
import type { Report } from './report.js';
import { openRevisions } from './revisions.js';
import { withCustomRules } from './rule-list.js';
import { makesEdit } from './script-edits.js';
import type { IgnoreComment } from './suppress/comments.js';
import { ignoreComments, type Suppressed } from './suppress/suppress.js';

/** A configuration that the base lacks or got wrong must not fail the change that brings or fixes it. */
async function settingsOfBase(
  base: Workspace,
  config: CheckOptions['config'],
  rules: readonly Rule[],
): Promise<Settings & { readonly isInvalid?: true }> {
  try {
    return await loadSettings(base, config, rules);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { ...(await loadSettings(base, {}, rules)), isInvalid: true };
  }
}

/** @internal The head alone, for commands that look at the models and run no rules. */
export async function analyseHead(options: CheckOptions): Promise<Db> {
  const { head, paths } = openRevisions(options);
  const { clusters, isExcluded } = await loadSettings(head, options.config, withCustomRules([]));
  const declaredClusters = clusters.map((entry) => declareCluster(head, entry, false));
  const installers = installerVersions(options.installer);
  const db = analyse(head, { scope: { declaredClusters, isExcluded, askedFor: paths, installers } });
  db.get(everything);
  return db;
}

/**
 * Checks a repository. It prints nothing, runs nothing from the repository and reads nothing outside it.
 * @throws UsageError where an option or the configuration is wrong. A fault in a checked file is a finding, never an exception.
 */
export async function check(options: CheckOptions = {}): Promise<Report> {
  requireValidOptions(options);
  const { config, scope = 'new', onProgress } = options;
  const { head, base, paths } = openRevisions(options);
  const rules = withCustomRules(options.rules ?? []);
  const installers = installerVersions(options.installer);
  const headSettings = await loadSettings(head, config, rules);
  const baseSettings = base && (await settingsOfBase(base, config, rules));

  /** One set of rules judges both sides, but `clusters` describes a revision and is read from each side's own. */
  function judgeBy(
    settings: Settings,
    onlyOldSilencers: boolean,
  ): { db: Db; judgement: Judgement; isNew: (silenced: Suppressed) => boolean } {
    const common = { isExcluded: settings.isExcluded, askedFor: paths };
    const { reads } = settings;
    const declaredInBase = (base && baseSettings?.clusters.map((entry) => declareCluster(base, entry, true))) ?? [];
    const before =
      base && analyse(base, { reads, scope: { ...common, installers: new Map(), declaredClusters: declaredInBase } });
    const declaredClusters = headSettings.clusters.map((entry) => declareCluster(head, entry, false));
    const db = analyse(head, { reads, base: before, scope: { ...common, installers, declaredClusters } });
    // Time passes without any change, so it must never fail one.
    if (!base) db.set(auditDay, options.today);
    onProgress?.('Reading files');
    db.get(everything);
    if (before) onProgress?.('Reading the base revision');
    before?.get(everything);
    const oldComments = new Set(before?.get(ignoreComments).map(({ identity }) => identity));
    const isOld = ({ identity }: IgnoreComment): boolean => oldComments.has(identity);
    onProgress?.('Running rules');
    return {
      db,
      isNew: ({ comment, edit }) => (comment ? !isOld(comment) : !!edit && !!before && !makesEdit(before, edit)),
      judgement: judge({
        head: db,
        base: before,
        settings,
        scope,
        honours: onlyOldSilencers ? isOld : () => true,
        onlyOldEdits: onlyOldSilencers,
      }),
    };
  }

  const byHead = judgeBy(headSettings, false);
  if (!baseSettings)
    return buildReport(
      byHead.db,
      byHead.judgement,
      paths,
      undefined,
      options.fleet ? (options.today ?? today()) : undefined,
    );

  const changed = [...headSettings.files, ...baseSettings.files].some((path) =>
    byHead.judgement.comparison?.fileChanged(path),
  );
  const mayLoosen = changed || byHead.judgement.suppressed.some(byHead.isNew);
  const byBase = mayLoosen ? judgeBy(baseSettings, true) : byHead;
  const { db, judgement } = options.configFrom === 'base' ? byBase : byHead;
  return buildReport(db, judgement, paths, {
    changed,
    ...(baseSettings.isInvalid && options.configFrom === 'base' && { defaultsUsed: true }),
    silenced: newlySilenced(byBase.judgement, byHead.judgement),
  });
}
