import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { valueAt, walk, type StringValue, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { actionOf, listed } from '../../playbooks/actions.js';
import { runFiles } from '../../playbooks/run-files.js';
import { changing } from '../example.js';
import { steps } from '../shapes/steps.js';
import { suggesting } from '../shapes/suggestion.js';
import { isStrictTypoOf, misspeltWordIn } from './typos.js';
import { namedValues } from './variables.js';

const EFFECTS = {
  tag: 'A run with --tags silently leaves this task out.',
  service: 'The task fails with "Could not find the requested service".',
  account: 'The task fails with "failed to look up user", or makes a second account.',
  domain: 'The name is not found, or belongs to someone else.',
  folder: 'The task fails, or silently uses a place that nothing else does.',
};

interface Mention {
  readonly kind: keyof typeof EFFECTS;
  /** Names are compared only with those of the same parent. */
  readonly parent: string;
  readonly name: string;
  readonly at: StringValue;
}

const FEWEST_USUAL = 2;
/** There are few of these, so one other mention is enough, if the repository has its word elsewhere too. */
const SCARCE = /^(?:service|tag)$/;
/** A typo is copied with its task, but stays in one file and far rarer than the right name. */
const MOST_COPIES = 3;
const USUAL_PER_COPY = 2;
const MOST_COMPARED = 2_000;
const LONGEST_TEXT = 300;
const SERVICE_MODULE = /^(?:service|systemd|systemd_service)$/;

function mentionsIn(kind: Mention['kind'], values: readonly (Value | undefined)[]): Mention[] {
  return values.flatMap((at) =>
    at?.kind === 'string' && /^[\w@.-]+$/.test(at.value)
      ? [{ kind, parent: '', name: at.value.replace(/\.service$/, ''), at }]
      : [],
  );
}

function mentionsInText(at: StringValue): Mention[] {
  if (at.value.length > LONGEST_TEXT || !at.value.includes('/')) return [];
  const hosts = [...at.value.matchAll(/\bhttps?:\/\/([a-z\d.-]+)(?=[/:]|$)/g)];
  const paths = [...at.value.matchAll(/(?<=^|[\s="'])(?:\/[\w.@-]+(?=[/\s"':]|$))+/g)];
  return [
    ...hosts.map(([, name = '']): Mention => ({ kind: 'domain', parent: '', name, at })),
    ...paths.flatMap(([path]) =>
      path
        .split('/')
        .slice(1)
        .map((name, index, all): Mention => ({
          kind: 'folder',
          parent: `/${all.slice(0, index).join('/')}`,
          name,
          at,
        })),
    ),
  ];
}

const mentions = defineQuery('names that only hosts can check', (db): Mention[] => {
  const inTexts: Mention[] = [];
  for (const { value: root } of db.get(namedValues))
    walk(root, (value) => {
      if (value.kind === 'string') inTexts.push(...mentionsInText(value));
    });
  const inSteps = db.get(steps).flatMap(({ kind, node }) => {
    const { module, args } = kind === 'task' ? actionOf(node) : { module: '', args: undefined };
    return [
      ...mentionsIn('tag', listed(valueAt(node, 'tags'))),
      ...mentionsIn('service', SERVICE_MODULE.test(module) ? [args?.get('name')] : []),
      ...mentionsIn('account', [
        args?.get('owner'),
        args?.get('group'),
        valueAt(node, 'become_user'),
        /^(?:user|group)$/.test(module) ? args?.get('name') : undefined,
      ]),
    ];
  });
  return [...inTexts, ...inSteps];
});

/** A word that a path or another file has too is a word, and no typo. */
function isWordOfRepository(db: Db, word: string, { file }: StringValue): boolean {
  const whole = new RegExp(`(?<![a-z])${word}(?![a-z])`, 'i');
  return (
    db.files.some((path) => whole.test(path)) ||
    db.get(runFiles).some((each) => each.file !== file && each.file.text.includes(word) && whole.test(each.file.text))
  );
}

const typos = defineQuery('names that are a typo of a usual one', (db) =>
  [...groupBy(db.get(mentions), ({ kind, parent }) => `${kind} ${parent}`).values()].flatMap((family) => {
    const byName = [...groupBy(family, ({ name }) => name).values()];
    const usual = byName
      .filter(({ length }) => length >= FEWEST_USUAL || SCARCE.test(family[0].kind))
      .slice(0, MOST_COMPARED);
    return byName.slice(0, MOST_COMPARED).flatMap((all) => {
      const [rare] = all;
      const fewest = all.length === 1 ? 1 : all.length * USUAL_PER_COPY;
      const isRare = all.length <= MOST_COPIES && all.every(({ at }) => at.file === rare.at.file);
      const meant = isRare
        ? usual.find((each) => each.length >= fewest && isStrictTypoOf(rare.name, each[0].name))
        : undefined;
      if (!meant || isWordOfRepository(db, misspeltWordIn(rare.name, meant[0].name) ?? '', rare.at)) return [];
      const isUsual =
        meant.length >= FEWEST_USUAL ||
        isWordOfRepository(db, misspeltWordIn(meant[0].name, rare.name) ?? '', meant[0].at);
      return isUsual ? all.map((each) => ({ rare: each, meant, isAlone: all.length === 1 })) : [];
    });
  }),
);

const tagged = (tag: string): string =>
  `- hosts: web\n  tasks:\n${['install', 'install', tag].map((each) => `    - ping:\n      tags: ${each}\n`).join('')}`;

export default defineRule({
  id: 'ansible/misspelt-name',
  on: typos,
  severity: 'warning',
  summary: 'A tag, service, account, domain or folder that is rarely named is not a typo of one that is named often.',
  example: changing('site.yml', tagged('intall'), tagged('install')),
  check({ rare: { kind, name, at }, meant, isAlone }, report) {
    const [usual] = meant;
    report({
      ...suggesting(
        at,
        name,
        usual.name,
        `Only this ${isAlone ? 'line' : 'file'} has the ${kind === 'folder' ? 'name' : kind} ${quote(name)}`,
      ),
      help: `${EFFECTS[kind]} Correct it, unless the two are different things.`,
      related: [{ at: usual.at, message: 'the usual spelling' }],
    });
  },
});
