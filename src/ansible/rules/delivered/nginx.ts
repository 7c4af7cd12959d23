import { insertAfter } from '../../../core/fix.js';
import type { Format } from './lines.js';

/** Common directives that take no block. */
const DIRECTIVE =
  /^(?:listen|server_name|root|alias|index|return|rewrite|include|try_files|(?:access|error)_log|error_page|add_header|expires|allow|deny|(?:proxy|fastcgi|uwsgi|ssl|client|auth_basic|keepalive)_\w+(?<!_by_lua|_block))\s/;
const ENDS_DIRECTIVE = /[;{}\u{fffc}]\s*(?:#.*)?$/u;

export const nginxConfig: Format = (lines) => {
  // Lua has a `return` of its own.
  const hasLua = lines.some(({ text }) => text.includes('_by_lua'));
  return lines
    .filter(({ text }) => !text.startsWith('#'))
    .flatMap(({ text, at }, index, all) => {
      const next = all[index + 1]?.text ?? '';
      if (!DIRECTIVE.test(text) || ENDS_DIRECTIVE.test(text) || /[;=]/.test(text)) return [];
      if (hasLua && text.startsWith('return')) return [];
      if (!DIRECTIVE.test(next) && !/^(?:\}|location\s)/.test(next)) return [];
      return {
        at,
        identity: text,
        message: 'This nginx directive has no ";" at its end',
        help: 'nginx refuses the file, or silently takes the next line for more arguments.',
        fix: text.includes('#') ? undefined : insertAfter(at, ';', 'unsafe'),
      };
    });
};
