import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { valueAt, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import {
  expressionsIn,
  freeNames,
  statementsIn,
  type Expression,
  type Template,
} from '../../../formats/jinja/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { changingTask } from '../shapes/example.js';
import { parsedTexts } from './texts.js';
import { filledValuesOf } from './written-values.js';

type Statement = Template['body'][number];
type Fault = Pick<Diagnostic, 'message' | 'help'> & { readonly at: Expression; readonly definition: Value };
/** The definitions of an expression, if all are of this kind. */
type Shapes = (node: Expression, kind: 'map' | 'list') => readonly Value[];

function rootOf(node: Expression): string | undefined {
  if (node.type === 'member') return rootOf(node.of);
  if (node.type === 'filter') return rootOf(node.input);
  return node.type === 'name' ? node.name : undefined;
}

/** `for site in sites` with `site.port`, or `for name, site in sites`. */
function ofKeys(loop: Statement, shapes: Shapes): Fault[] {
  if (loop.type !== 'for') return [];
  const { target, source, body } = loop;
  const maps = shapes(source.type === 'filter' && source.name === 'sort' ? source.input : source, 'map');
  const [definition] = maps;
  if (!definition) return [];
  const advice = 'Write "for key, value in mapping.items()".';
  if (target.type === 'tuple') {
    const message = 'This loop over a mapping gets only its keys, but unpacks pairs';
    return [{ at: source, definition, message, help: `Ansible fails with "too many values to unpack". ${advice}` }];
  }
  if (target.type !== 'name') return [];
  const isTarget = (node: Expression): boolean => node.type === 'name' && node.name === target.name;
  if (statementsIn(body).some((each) => 'target' in each && isTarget(each.target))) return [];
  const values = maps.flatMap((map) => (map.kind === 'map' ? [...map.entries.values()].map(({ value }) => value) : []));
  for (const at of expressionsIn(body)) {
    const key = at.type === 'member' && isTarget(at.of) && at.key.type === 'constant' ? String(at.key.value) : '';
    // Text has methods of its own, such as `split`.
    if (!values.some((value) => valueAt(value, key))) continue;
    const message = `${target.name} is only a key of the mapping, so it has no ${quote(key)}`;
    const help = `Ansible fails with "has no attribute", or silently takes the default. ${advice}`;
    return [{ at, definition, message, help }];
  }
  return [];
}

/** `users.items()` or `users | dict2items`. */
function ofPairs(node: Expression, shapes: Shapes): Fault[] {
  const method = node.type === 'call' && node.callee.type === 'member' ? node.callee : undefined;
  const isMethod = method?.key.type === 'constant' && /^(?:items|keys|values)$/.test(String(method.key.value));
  const isFilter = node.type === 'filter' && /^(?:dict2items|dictsort)$/.test(node.name);
  const input = isFilter ? node.input : isMethod ? method.of : undefined;
  const [definition] = input ? shapes(input, 'list') : [];
  if (!definition) return [];
  const help = `Ansible fails with "${isFilter ? 'requires a dictionary' : 'has no attribute'}". Loop over the list itself, or write it as a mapping.`;
  return [{ at: node, definition, message: 'This is a list wherever it is set, but is read as a mapping', help }];
}

/** `loop: "{{ sites }}"`. */
function ofLoop([first, ...rest]: Template['body'], shapes: Shapes): Fault[] {
  if (first?.type !== 'print' || rest.length > 0) return [];
  const [definition] = shapes(first.value, 'map');
  const message = 'This is a mapping wherever it is set, but loop takes a list';
  const help = `Ansible fails with "must resolve to a 'list'" or "requires a list". Add "| dict2items", and read item.key and item.value.`;
  return definition ? [{ at: first.value, definition, message, help }] : [];
}

/** A file that asks for the type provides for both. */
const ASKS_KIND = /\bis (?:not )?(?:mapping|string|sequence|iterable)|type_debug/;

const textsWithLoops = defineQuery('expressions that loop', (db) =>
  db
    .get(parsedTexts)
    .filter(
      ({ template, isLoop }) => isLoop === true || /\bfor\b|items|dictsort|\.(?:keys|values)\(/.test(template.text),
    ),
);

const listing = (source: string): string => `debug:\n  msg: "{% for ${source} %}{{ site.port }} {% endfor %}"`;

export default defineRule({
  id: 'template/wrong-loop-source',
  on: textsWithLoops,
  severity: 'warning',
  summary: 'A loop does not take a mapping for a list, or a list for a mapping.',
  supersedes: ['ansible/missing-key'],
  example: changingTask(listing('site in sites'), listing('name, site in sites.items()'), {
    'group_vars/all.yml': 'sites:\n  shop:\n    port: 8080\n',
  }),
  check({ db, template, expressions, locate, isLoop }, report) {
    const statements = statementsIn(template.body);
    const shapes: Shapes = (node, kind) => {
      const name = rootOf(node) ?? '';
      const values = filledValuesOf(db, node);
      if (values.length === 0 || values.some((value) => value.kind !== kind)) return [];
      const isRebound = statements.some(
        (each) =>
          'target' in each && new RegExp(`\\b${name}\\b`).test(template.text.slice(each.target.start, each.target.end)),
      );
      return !isRebound && freeNames(template).has(name) && !ASKS_KIND.test(locate(node).file.text) ? values : [];
    };
    const faults = [
      ...(isLoop ? ofLoop(template.body, shapes) : []),
      ...statements.flatMap((each) => ofKeys(each, shapes)),
      ...expressions.flatMap((each) => ofPairs(each, shapes)),
    ];
    for (const { at, definition, ...fault } of faults)
      report({
        ...fault,
        at: locate(at),
        identity: template.text.slice(at.start, at.end),
        related: [{ at: definition, message: 'it is set here' }],
      });
  },
});
