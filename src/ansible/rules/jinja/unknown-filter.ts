import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import type { Expression, Extent } from '../../../formats/jinja/index.js';
import { filesAt } from '../../../repo/files.js';
import { defineQuery } from '../../../workspace/query.js';
import { builtinNames, isKnownPlugin } from '../../builtins/index.js';
import { ownPlugins } from '../shapes/configuration.js';
import { changingTask } from '../shapes/example.js';
import { isPinnedFrom } from '../shapes/removal.js';
import { suggesting } from '../shapes/suggestion.js';
import { parsedTexts } from './texts.js';

type Kind = 'filter' | 'test';

/** Filters that take the name of another filter or test, and the place of that name. */
const NAMING = new Map<string, readonly [Kind, number]>([
  ['map', ['filter', 0]],
  ['select', ['test', 0]],
  ['reject', ['test', 0]],
  ['selectattr', ['test', 1]],
  ['rejectattr', ['test', 1]],
]);

const wordsInPlugins = defineQuery(
  'words in own plugins',
  (db, kind: Kind) => new Set(filesAt(db, db.get(ownPlugins, kind)).flatMap(({ text }) => text.match(/\w+/g) ?? [])),
);

function pluginsOf(node: Expression, text: string): { kind: Kind; name: string; extent: Extent }[] {
  if (node.type !== 'filter' && node.type !== 'test') return [];
  const start = text.indexOf(node.name, node.input.end);
  const own = { kind: node.type, name: node.name, extent: { start, end: start + node.name.length } };
  const [kind, place = 0] = (node.type === 'filter' && NAMING.get(node.name)) || [];
  const named = node.args.positional[place];
  return kind && named?.type === 'constant' && typeof named.value === 'string'
    ? [own, { kind, name: named.value, extent: named }]
    : [own];
}

export default defineRule({
  id: 'template/unknown-filter',
  on: parsedTexts,
  severity: 'warning',
  summary: 'No filter or test is a typo of one that Ansible has.',
  example: changingTask(`debug:\n  msg: "{{ motd | defualt('') }}"`, `debug:\n  msg: "{{ motd | default('') }}"`),
  check({ db, template, expressions, locate }, report) {
    for (const { kind, name, extent } of expressions.flatMap((node) => pluginsOf(node, template.text))) {
      if (!/^\w+$/.test(name) || isKnownPlugin(kind, name) || db.get(wordsInPlugins, kind).has(name)) continue;
      const at = locate(extent);
      const fails = `Ansible fails with "No ${kind} named '${name}'".`;
      const other = kind === 'filter' ? 'test' : 'filter';
      if (builtinNames('plugins', other).has(name)) {
        // Up to 2.8 a test could be written as a filter.
        if (kind === 'filter' && !isPinnedFrom(db, at, '2.9')) continue;
        const help = `${fails} Write ${kind === 'filter' ? '"is"' : '"|"'} before it.`;
        report({ at, identity: name, message: `${quote(name)} is a ${other}, not a ${kind}`, help });
        continue;
      }
      const meant = didYouMean(name, [...builtinNames('plugins', kind).keys(), ...builtinNames('moved', kind).keys()]);
      // "to_toml" and "from_xml" are other formats, which a role may bring.
      if (meant && !(/^(?:to|from)_\w{3,4}$/.test(name) && didYouMean(name, [meant], 1) === undefined))
        report({
          ...suggesting(at, name, meant, `There is no ${kind} ${quote(name)}`),
          help: `${fails} Correct its name.`,
        });
    }
  },
});
