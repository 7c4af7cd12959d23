import type { Finding, Severity } from '../../core/finding.js';
import { fixPreview, linesTouched } from '../edited-lines.js';
import { truncate, visible } from '../plain.js';
import { code, codeBlock, link, prose } from './escape.js';

/** Where a reader finds a line of the checked tree: its number there, and its address. */
export type Locate = (file: string, line?: number) => { readonly line?: number; readonly url?: string };

export const UNLINKED: Locate = (_, line) => ({ line });

export const SEVERITY_LABELS: Record<Severity, { icon: string; name: string }> = {
  error: { icon: '❌', name: 'Error' },
  warning: { icon: '⚠️', name: 'Warning' },
  notice: { icon: 'ℹ️', name: 'Notice' },
};

/** Far above any real message; it keeps one finding from filling a comment. */
const LONGEST_SENTENCE = 1000;
const LONGEST_HELP = 3000;
const LONGEST_CODE_LINE = 240;

export function sentence(text: string): string {
  return prose(truncate(text, LONGEST_SENTENCE));
}

export function placeLink(locate: Locate, file: string, at?: number): string {
  const { line, url } = locate(file, at);
  return link(code(line === undefined ? file : `${file}:${line}`), url);
}

export function ruleLink({ rule, url }: Finding): string {
  return link(code(rule), url);
}

function codeLine(text: string): string {
  return truncate(text.split('\t').map(visible).join('\t'), LONGEST_CODE_LINE);
}

/** The paragraphs under a finding's message: its help, the other places involved, and a template's output. */
export function explanation({ help, related, rendered }: Finding, locate: Locate): string[] {
  return [
    prose(truncate(help ?? '', LONGEST_HELP)),
    related.map(({ file, line, message }) => `- ${placeLink(locate, file, line)}: ${sentence(message)}`).join('\n'),
    rendered ? `The template renders this:\n\n${codeBlock('text', rendered.lines.map(codeLine))}` : '',
  ].filter(Boolean);
}

/** The fix as a diff of masked lines, for where a suggestion cannot be made. */
export function fixDiff(finding: Finding): string[] {
  const { fix, excerpt } = finding;
  const after = fixPreview(finding);
  if (!fix || !excerpt || !after) return [];
  const { first, last } = linesTouched(fix.edits);
  const before = excerpt.lines.slice(first - excerpt.line, last - excerpt.line + 1);
  const diff = [...before.map((line) => `-${codeLine(line)}`), ...after.map((line) => `+${codeLine(line)}`)];
  return [...(fix.safe ? [] : ['Perhaps you meant:']), codeBlock('diff', diff)];
}

function placeAndMessage({ file, line, message }: Finding, locate: Locate, icon: string): string {
  return `${icon} ${placeLink(locate, file, line)} — ${sentence(message)}`;
}

/** A finding as an item of a list. */
export function findingItem(finding: Finding, locate: Locate, icon = SEVERITY_LABELS[finding.severity].icon): string {
  return `- ${placeAndMessage(finding, locate, icon)} (${ruleLink(finding)})`;
}

/** A finding with all that is known of it, quoted beneath its line. */
export function findingInFull(finding: Finding, locate: Locate): string {
  const faultyLine = finding.excerpt?.lines[finding.line - finding.excerpt.line]?.trim();
  const diff = fixDiff(finding);
  const source = diff.length === 0 && faultyLine ? [codeBlock('text', [codeLine(faultyLine)])] : [];
  const details = [...source, ...explanation(finding, locate), ...diff, `<sub>${ruleLink(finding)}</sub>`].join('\n\n');
  return `${placeAndMessage(finding, locate, SEVERITY_LABELS[finding.severity].icon)}\n> ${details.replaceAll('\n', '\n> ')}`;
}
