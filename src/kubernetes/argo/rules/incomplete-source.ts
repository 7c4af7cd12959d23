import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, isEmpty, stringAt, valueAt, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { applicationWith } from '../examples.js';
import { argoDeliveries } from '../tree.js';

const CHART = ['source:', '  repoURL: https://charts.example.com', '  chart: shop'];

/** The field that a source lacks, how to say so, and what Argo CD says. An absent `repoURL` is a matter of shape. */
function lackOf(source: Value, isOneOfSeveral: boolean): readonly [string, string, string] | undefined {
  const has = (key: string): boolean => !isEmpty(valueAt(source, key));
  // A blank address is a placeholder, for an overlay or a script to fill in.
  if (entriesAt(source).has('repoURL') && !has('repoURL')) return undefined;
  if (has('chart') && !has('targetRevision'))
    return [
      'targetRevision',
      'a chart but no "targetRevision"',
      'spec.source.targetRevision is required if the manifest source is a helm chart',
    ];
  if (isOneOfSeveral || has('path') || has('chart') || stringAt(source, 'repoURL')?.value.startsWith('oci://'))
    return undefined;
  return [
    'path',
    'neither "path" nor "chart"',
    'spec.source.repoURL and either spec.source.path or spec.source.chart are required',
  ];
}

export default defineRule({
  id: 'argo/incomplete-source',
  on: argoDeliveries,
  severity: 'error',
  summary: "An Application's source has a path, or a chart and its version.",
  example: {
    wrong: { 'shop.yaml': applicationWith('shop', ...CHART) },
    right: { 'shop.yaml': applicationWith('shop', ...CHART, '  targetRevision: 1.4.0') },
  },
  check({ owner, contents }, report) {
    for (const { source } of contents) {
      const lack = source.kind === 'map' ? lackOf(source, source !== valueAt(owner.root, 'spec', 'source')) : undefined;
      if (!lack) continue;
      const [field, words, symptom] = lack;
      // A misspelt key is reported as that.
      if ([...entriesAt(source).keys()].some((key) => didYouMean(key, [field, 'chart']))) continue;
      report({
        at: valueAt(source, 'chart') ?? valueAt(source, 'repoURL') ?? source,
        message: `A source of Application ${quote(owner.name ?? '')} has ${words}`,
        help: `Argo CD would refuse it with "${symptom}".`,
        identity: `${owner.name ?? ''} ${field}`,
      });
    }
  },
});
