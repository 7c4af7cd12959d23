import type { Severity } from '../../core/finding.js';

type Style = Severity | 'strong' | 'gutter' | 'good';
export type Paint = (style: Style, text: string) => string;

const ANSI_CODES: Record<Style, string> = {
  error: '1;31',
  warning: '1;33',
  notice: '1;36',
  strong: '1',
  gutter: '1;34',
  good: '1;32',
};

export function palette(colour: boolean): Paint {
  return colour ? (style, text) => `\u001b[${ANSI_CODES[style]}m${text}\u001b[0m` : (_, text) => text;
}
