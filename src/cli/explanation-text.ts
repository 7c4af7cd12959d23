import { count, listOf, quote } from '../core/wording.js';
import { inertInLogs, visible } from '../report/plain.js';
import type { Origin } from '../engine/explain/explainer.js';
import type { Explanation, Outcome } from '../engine/explain/explanation.js';

function where({ file, line, place }: Origin): string {
  return file === undefined ? `by ${place}` : `at ${file}:${line ?? 1} (${place})`;
}

function playLines({ set, inPlays = [], readAt = [] }: Outcome): string[] {
  return [
    ...inPlays.map(
      (each) => `  ${set ? 'but ' : ''}in ${listOf(each.playbooks)} it is ${each.value}, set ${where(each)}`,
    ),
    ...readAt.map(({ file, line }) => `  read at ${file}:${line}`),
  ];
}

function outcomeLines(
  { name, set, evaluated, overrides, hosts, meant, inPlays }: Outcome,
  about: Explanation,
): string[] {
  const inGroup = hosts.length === about.hosts.length ? `${set ? 'every' : 'any'} host` : listOf(hosts);
  const who = about.kind === 'group' ? inGroup : `this ${about.kind}`;
  if (!set && inPlays) return [`${name} is not in the inventory for ${who}`];
  if (!set) return [`${name} is not set for ${who}.${meant === undefined ? '' : ` Did you mean ${quote(meant)}?`}`];
  return [
    `${name} = ${set.value}`,
    ...(about.kind === 'group' ? [`  on ${who}`] : []),
    ...(evaluated === undefined ? [] : [`  evaluates to ${evaluated}`]),
    `  set ${where(set)}`,
    ...overrides.flatMap((beaten) => [
      `  ${beaten.merged ? 'merged over' : 'beats'} ${beaten.value}, set ${where(beaten)}`,
      `    because ${beaten.because}`,
    ]),
  ];
}

function linesOf(explanation: Explanation): string[] {
  const { kind, name, inventory, file, line, groups, hosts, hostsKnown, unreadable, variables } = explanation;
  const members = `${count(hosts.length, 'host')}${hosts.length > 0 ? `: ${listOf(hosts)}` : ''}`;
  return [
    `${kind === 'group' ? 'group ' : ''}${name} in ${inventory} (${file}:${line})`,
    ...(groups ? [`groups, weakest first: ${groups.join(', ')}`] : []),
    ...(kind === 'group' ? [`${members}${hostsKnown ? '' : '; the run may add more'}`] : []),
    ...unreadable.map((path) => `${path} cannot be read, and may set or override any of this`),
    ...variables.flatMap((outcome) => ['', ...outcomeLines(outcome, explanation), ...playLines(outcome)]),
  ];
}

export function explanationText(explanations: readonly Explanation[]): string {
  return inertInLogs(explanations.map((each) => `${linesOf(each).map(visible).join('\n')}\n`).join('\n'));
}
