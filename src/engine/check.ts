import type { Rule } from '../finding/rule.js';
import { UsageError } from '../source/usage-error.js';
import type { Workspace } from '../source/workspace.js';
import { analyse } from './analyse.js';
import { buildReport } from './build-report.js';
import { requireSoundOptions } from './check-options.js';
import { newlySilenced } from './compare/silenced.js';
import { declareCluster } from './config/declared-clusters.js';
import { parseInstaller } from './config/installer.js';
import { loadSettings, type Settings } from './config/settings.js';
import type { Analysis } from './context.js';
import { commentsOf, judge, type Judgement } from './judge.js';
import type { CheckOptions } from './options.js';
import type { Report } from './report.js';
import { openRevisions } from './revisions.js';
import { withCustomRules } from './rule-list.js';
import { makesEdit } from './script-edits.js';
import type { IgnoreComment } from './suppress/comments.js';
import type { Suppressed } from './suppress/suppress.js';

function installerVersions(given: CheckOptions['installer'] = []): Map<string, string> {
  return new Map(
    [given].flat().map((text) => {
      const installer = parseInstaller(text);
      if ('fault' in installer) throw new UsageError(installer.fault);
      if (installer.version === undefined) throw new UsageError(`The installer needs a version: ${text}@VERSION.`);
      return [installer.name, installer.version];
    }),
  );
}

/** A configuration that the base lacks or got wrong must not fail the change that brings or mends it. */
async function settingsOfBase(
  base: Workspace,
  config: CheckOptions['config'],
  rules: readonly Rule[],
): Promise<Settings> {
  try {
    return await loadSettings(base, config, rules);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return loadSettings(base, {}, rules);
  }
}

/** @internal Stages 1 to 4 for the head alone, for commands that look at the models and run no rules. */
export async function analyseHead(options: CheckOptions): Promise<Analysis> {
  const { head, paths } = openRevisions(options);
  const { clusters, isExcluded } = await loadSettings(head, options.config, withCustomRules([]));
  const declaredClusters = clusters.map((entry) => declareCluster(head, entry, false));
  return analyse(head, {
    declaredClusters,
    isExcluded,
    askedFor: paths,
    installers: installerVersions(options.installer),
  });
}

/**
 * Checks a repository. It prints nothing, runs nothing from the repository and reads nothing outside it.
 * @throws UsageError where an option or the configuration is wrong. A fault in a checked file is a finding, never an exception.
 */
export async function check(options: CheckOptions = {}): Promise<Report> {
  requireSoundOptions(options);
  const { config, scope = 'new', onProgress } = options;
  const { head, base, paths } = openRevisions(options);
  const rules = withCustomRules(options.rules ?? []);
  const installers = installerVersions(options.installer);
  const headSettings = await loadSettings(head, config, rules);
  const baseSettings = base && (await settingsOfBase(base, config, rules));

  /** One set of rules judges both sides, but `clusters` describes a revision and is read from each side's own. */
  async function judgeBy(
    settings: Settings,
    onlyOldSilencers: boolean,
  ): Promise<{ analysis: Analysis; judgement: Judgement; isNew: (silenced: Suppressed) => boolean }> {
    const common = { isExcluded: settings.isExcluded, askedFor: paths };
    onProgress?.('Reading files');
    const analysis = await analyse(head, {
      ...common,
      installers,
      declaredClusters: headSettings.clusters.map((entry) => declareCluster(head, entry, false)),
    });
    if (base) onProgress?.('Reading the base revision');
    const declaredInBase = base && baseSettings?.clusters.map((entry) => declareCluster(base, entry, true));
    const before =
      base && (await analyse(base, { ...common, installers: new Map(), declaredClusters: declaredInBase ?? [] }));
    const oldComments = new Set(before && commentsOf(before).map(({ identity }) => identity));
    const isOld = ({ identity }: IgnoreComment): boolean => oldComments.has(identity);
    onProgress?.('Running rules');
    return {
      analysis,
      isNew: ({ comment, edit }) => (comment ? !isOld(comment) : !!edit && !!before && !makesEdit(before, edit)),
      judgement: judge({
        head: analysis,
        base: before,
        settings,
        scope,
        honours: onlyOldSilencers ? isOld : () => true,
        onlyOldEdits: onlyOldSilencers,
      }),
    };
  }

  const byHead = await judgeBy(headSettings, false);
  if (!baseSettings) return buildReport(byHead.analysis, byHead.judgement, paths, undefined);

  const changed = [...headSettings.files, ...baseSettings.files].some((path) =>
    byHead.judgement.comparison?.fileChanged(path),
  );
  const mayLoosen = changed || byHead.judgement.suppressed.some(byHead.isNew);
  const byBase = mayLoosen ? await judgeBy(baseSettings, true) : byHead;
  const { analysis, judgement } = options.configFrom === 'base' ? byBase : byHead;
  return buildReport(analysis, judgement, paths, {
    changed,
    silenced: newlySilenced(byBase.judgement, byHead.judgement),
  });
}
