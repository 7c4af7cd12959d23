import { defineRule } from '../../../core/rule.js';
import { entriesAt, isEmpty, itemsAt, stringAt, valueAt, type Value } from '../../../core/value.js';
import { applicationWith } from '../examples.js';
import { argoDeliveries } from '../tree.js';

const CHART = [
  'source:',
  '  repoURL: https://charts.example.com',
  '  chart: shop',
  '  targetRevision: 1.4.0',
  '  helm:',
];

/** Argo CD drops a setting that holds only defaults. */
function isSet(value: Value): boolean {
  if (value.kind === 'map') return [...value.entries.values()].some((entry) => isSet(entry.value));
  return !isEmpty(value) && value.kind !== 'unknown' && !(value.kind === 'boolean' && !value.value);
}

export default defineRule({
  id: 'argo/conflicting-fields',
  on: argoDeliveries,
  severity: 'error',
  summary: 'An Application sets no two fields that exclude each other.',
  example: {
    wrong: {
      'shop.yaml': applicationWith('shop', ...CHART, '    values: "replicas: 3"', '    valuesObject: { debug: true }'),
    },
    right: { 'shop.yaml': applicationWith('shop', ...CHART, '    valuesObject: { debug: true, replicas: 3 }') },
  },
  check({ owner, contents }, report) {
    const spec = valueAt(owner.root, 'spec');
    const valuesFiles = contents
      .flatMap(({ source }) => itemsAt(source, 'helm', 'valueFiles'))
      .flatMap((item) => stringAt(item)?.value ?? []);
    const choices: (readonly [Value | undefined, readonly string[], string])[] = [
      [spec, ['source', 'sources'], 'Argo CD silently ignores "source". Move it into "sources".'],
      [
        valueAt(spec, 'destination'),
        ['name', 'server'],
        'Argo CD would refuse it with "application destination can\'t have both name and server defined". Keep one.',
      ],
      ...contents.flatMap(({ source }) => [
        [
          valueAt(source, 'helm'),
          ['values', 'valuesObject'],
          'Argo CD silently ignores "values". Move them into "valuesObject".',
        ] as const,
        [
          source,
          ['directory', 'kustomize', 'helm', 'plugin'],
          'Argo CD would stop with "multiple application sources defined". Keep one.',
        ] as const,
      ]),
      ...contents
        .filter(({ source }) =>
          valuesFiles.some((file) => file.startsWith(`$${stringAt(source, 'ref')?.value ?? ''}/`)),
        )
        .map(
          ({ source }) =>
            [
              source,
              ['ref', 'chart'],
              'Argo CD would stop with "Helm charts are not yet not supported for \'ref\' sources". Put the values in a Git source.',
            ] as const,
        ),
    ];
    for (const [holder, names, help] of choices) {
      const [first, second] = names
        .flatMap((name) => [entriesAt(holder).get(name) ?? []].flat())
        .filter(({ value }) => isSet(value));
      if (!first || !second) continue;
      const [one, other] = [String(first.key.value), String(second.key.value)];
      report({
        at: first.key,
        message: `"${one}" cannot be used together with "${other}"`,
        help,
        related: [{ at: second.key, message: `"${other}" is set here` }],
        identity: `${one} ${other}`,
      });
    }
  },
});
