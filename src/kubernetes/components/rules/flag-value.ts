import { LAST_PORT } from '../../../core/addresses.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { parseDuration } from '../../../core/duration.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import type { Known } from '../../../core/fact.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';
import { ADMISSION_PLUGINS, type FlagType } from '../flag-table.js';
import { flagsOf, usualName } from '../known-flags.js';

/** A script replaces these before the component sees them. */
const STAND_IN = /[$%<{@]|[A-Z]_[A-Z]|^_|^[A-Z]{6,}$/;

function isPortRange(text: string): boolean {
  const [, first, sign, second = first] = /^\s*(\d+)(?:([-+])(\d+))?\s*$/.exec(text) ?? [];
  const last = Number(second) + (sign === '+' ? Number(first) : 0);
  return Number(first) <= last && last <= LAST_PORT;
}

const FORMS: Partial<Record<FlagType, readonly [accepts: (text: string) => boolean, what: string]>> = {
  boolean: [(text) => /^([01tTfF]|true|True|TRUE|false|False|FALSE)$/.test(text), 'true or false'],
  duration: [(text) => parseDuration(text) !== undefined, 'a duration with the unit s, m or h'],
  integer: [(text) => /^[-+]?(\d[\d_]*|0[xob][\da-f_]+)$/i.test(text), 'a whole number'],
  ports: [isPortRange, 'a range of ports such as 30000-32767'],
};

function misspeltPlugins(list: Known<string>): Diagnostic[] {
  const known = ADMISSION_PLUGINS.split(' ');
  return list.value.split(',').flatMap((plugin) => {
    const meant = didYouMean(plugin, known);
    if (meant === undefined) return [];
    const isSpaced = plugin.trim() === meant;
    return {
      at: list,
      severity: isSpaced ? 'error' : 'warning',
      message: isSpaced
        ? `${list.name} has a blank beside ${quote(meant)}, which becomes part of its name`
        : `There is no admission plugin ${quote(plugin)}; did you mean ${quote(meant)}?`,
      help: 'The API server exits with "plugin is unknown". Write the exact names, with commas and no spaces between them.',
      fix: replaceWithin(list, plugin, meant, isSpaced ? 'safe' : 'unsafe'),
    };
  });
}

export default defineRule({
  id: 'component/flag-value',
  on: components,
  severity: 'error',
  summary: 'The value of each extra flag has the form that its component parses.',
  example: {
    wrong: apiServerWith('extra_args:', '  event-ttl: 2d'),
    right: apiServerWith('extra_args:', '  event-ttl: 48h'),
  },
  check({ name: component, flags }, report) {
    for (const { name: written, value } of flags) {
      const name = usualName(written);
      const type = flagsOf(component).get(name);
      if (!value || type === undefined || STAND_IN.test(value.value)) continue;
      if (name.endsWith('able-admission-plugins')) for (const fault of misspeltPlugins(value)) report(fault);
      const [accepts, what = ''] = FORMS[type] ?? [];
      if (!accepts || accepts(value.value)) continue;
      report({
        at: value,
        message: `${value.name} is ${quote(value.value)}, but ${component} needs ${what}`,
        help: `It exits with "invalid argument", and the installer times out waiting for it.`,
      });
    }
  },
});
