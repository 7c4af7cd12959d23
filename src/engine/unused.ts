import { spanOf } from '../core/diagnostic.js';
import { unusedCode } from '../repo/unused.js';
import type { Db } from '../workspace/query.js';
import type { Settings } from './config/settings.js';
import type { Detection } from './detection.js';

/** Makes a notice of each warning in code that nothing runs. A level in the configuration still has the last word. */
export function withUnusedLowered(detections: readonly Detection[], db: Db, settings: Settings): Detection[] {
  const rules = new Map(settings.rules.map((rule) => [rule.id, rule]));
  return detections.map((detection) => {
    const { finding, diagnostic, isBuiltIn } = detection;
    const rule = rules.get(finding.rule);
    if (!rule || !isBuiltIn || (diagnostic.severity ?? rule.severity) !== 'warning') return detection;
    const [reason] = db.get(unusedCode).flatMap((whyUnused) => whyUnused(spanOf(diagnostic.at)) ?? []);
    if (reason === undefined) return detection;
    const help = finding.help === undefined ? reason : `${finding.help} ${reason}`;
    return { ...detection, finding: { ...finding, severity: settings.severityOf(rule, 'notice'), help } };
  });
}
