import type { Files, InvalidCase } from '../../support/rule-tester.js';

export const PROJECT = { 'ansible.cfg': '[defaults]\ninventory = hosts.ini\n', 'hosts.ini': '[web]\nweb1\nweb2\n' };
export const pinned = (version: string) => ({ 'requirements.txt': `ansible-core==${version}\n` });

/** A play whose body starts on line 2 of site.yml. */
export const play = (body: string, more: Files = {}): Files => ({
  ...PROJECT,
  'site.yml': `- hosts: web\n${body.replace(/^(?=.)/gm, '  ')}\n`,
  ...more,
});

/** A play whose one task starts on line 3 of site.yml. */
export const task = (text: string, more: Files = {}): Files =>
  play(`tasks:\n  - ${text.replaceAll('\n', '\n    ')}`, more);

/** A task whose condition is on line 4. */
export const when = (condition: string, more: Files = {}): Files => task(`ping:\nwhen: ${condition}`, more);

export const VARS = 'group_vars/web.yml';
export const variables = (text: string): Files => task('ping:', { [VARS]: `${text}\n` });

export function flagged(files: Files, place: number | string, rest: Partial<InvalidCase> = {}): InvalidCase {
  return { files, at: [typeof place === 'number' ? `site.yml:${place}` : place], ...rest };
}
