import { count } from '../core/wording.js';
import type { UpgradeEdit, UpgradePlan, UpgradeStep } from '../engine/upgrade/plan.js';
import { code, prose } from './markdown/escape.js';
import { inertInLogs, visible } from './plain.js';

/** How one format sets each part. */
interface Style {
  readonly heading: (text: string, level: number) => string[];
  readonly literal: (text: string) => string;
  readonly sentence: (text: string) => string;
  readonly task: string;
  readonly bullet: string;
}

const TEXT: Style = { heading: (text) => [text], literal: visible, sentence: visible, task: '  - ', bullet: '  ' };
const MARKDOWN: Style = {
  heading: (text, level) => [`${'#'.repeat(level)} ${text}`, ''],
  literal: code,
  sentence: prose,
  task: '- [ ] ',
  bullet: '- ',
};

function versionsOf(installer: string, { version, kubernetesVersion }: UpgradePlan['from']): string {
  if (kubernetesVersion === version) return `${installer} ${version}`;
  return `${installer} ${version} with ${kubernetesVersion === null ? 'an unknown Kubernetes' : `Kubernetes ${kubernetesVersion}`}`;
}

function editLines({ file, line, kind, message, help, rule }: UpgradeEdit, style: Style): string[] {
  const place = file === null ? '' : `${style.literal(`${file}:${line ?? 1}`)}: `;
  const source = rule === undefined ? '' : ` (${kind}, ${style.literal(rule)})`;
  return [`${style.task}${place}${style.sentence(message)}${source}`, ...(help ? [`    ${style.sentence(help)}`] : [])];
}

function stepLines(installer: string, step: UpgradeStep, index: number, style: Style): string[] {
  return [
    '',
    ...style.heading(`Step ${index + 1}: ${style.sentence(versionsOf(installer, step))}`, 3),
    ...step.notes.map((note) => style.bullet + style.sentence(note)),
    ...step.edits.flatMap((edit) => editLines(edit, style)),
  ];
}

export function formatUpgrade(plan: UpgradePlan, format: 'text' | 'markdown'): string {
  const style = format === 'text' ? TEXT : MARKDOWN;
  const { cluster, path, installer, from, steps, procedure, limits } = plan;
  const where = path && path !== cluster ? ` (${style.literal(path)})` : '';
  const title = `Cluster ${style.literal(cluster)}${where} runs ${versionsOf(installer, from)}.`;
  if (steps.length === 0) return inertInLogs(`${title} There is nothing to upgrade.\n`);
  const hasOpenPatch = steps.some((step) =>
    [step.version, step.kubernetesVersion].some((each) => each?.endsWith('.x')),
  );
  const lines = [
    ...style.heading(`${title} The upgrade takes ${count(steps.length, 'step')}.`, 2),
    'At each step, make the edits, upgrade, and wait until the cluster is healthy. Back up its datastore first.',
    style.sentence(procedure),
    ...(hasOpenPatch ? ['In place of x, take the newest patch release.'] : []),
    ...steps.flatMap((step, index) => stepLines(installer, step, index, style)),
    '',
    ...style.heading('Limits of this plan', 3),
    ...limits.map((limit) => style.bullet + style.sentence(limit)),
  ];
  return inertInLogs(`${lines.join('\n')}\n`);
}
