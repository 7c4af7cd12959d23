import type { Diagnostic } from '../../../core/diagnostic.js';
import type { Known } from '../../../core/fact.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { isUnsetAt, textAt } from '../../../core/settings.js';
import { didYouMean } from '../../../core/suggest.js';
import { itemsAt, stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { embeddedDocument, parseYaml } from '../../../formats/yaml/index.js';
import { isTemplate } from '../../../kubernetes/index.js';
import { settingsWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const NOT_INSTALLED = 'k0sctl reports success, and the chart is never installed.';

function unknownRepository(chart: Known<string>, repositories: readonly string[]): Diagnostic | undefined {
  // A path or a URL needs no repository.
  const [, name] = /^(\w[\w.-]*)\/[^/]+$/.exec(chart.value) ?? [];
  if (name === undefined || repositories.includes(name)) return undefined;
  const meant = didYouMean(name, repositories);
  return {
    at: chart,
    message: `The chart ${quote(chart.value)} names a repository that is not listed${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
    help: `${NOT_INSTALLED} Only the Chart's status says that the repository was not found. Add ${quote(name)} to extensions.helm.repositories.`,
    fix: meant === undefined ? undefined : replaceWithin(chart, `${name}/`, `${meant}/`, 'unsafe'),
  };
}

function withChart(name: string): ExampleFiles {
  return settingsWith(
    'extensions:',
    '  helm:',
    '    repositories:',
    '      - { name: corp, url: https://charts.corp.example }',
    '    charts:',
    `      - { name: web, chartname: ${name}, namespace: web }`,
  );
}

export default defineRule({
  id: 'k0s/helm-chart',
  on: k0sConfigs,
  severity: 'warning',
  summary: 'Each Helm chart comes from a listed repository, and its values are YAML.',
  example: { wrong: withChart('stable/web'), right: withChart('corp/web') },
  check({ spec, settingViolations }, report) {
    const helm = valueAt(spec, 'extensions', 'helm');
    const listed = itemsAt(helm, 'repositories');
    const names = listed.flatMap((repository) => textAt(repository, 'name')?.value ?? []);
    const showsAll =
      (listed.length > 0 ? names.length === listed.length : isUnsetAt(helm, 'repositories')) &&
      !settingViolations.some(({ path, suggestion }) => (suggestion ?? path.at(-1)) === 'repositories');
    for (const chart of itemsAt(helm, 'charts')) {
      const name = textAt(chart, 'chartname');
      const fault = name && showsAll && isUnsetAt(chart, 'repository') ? unknownRepository(name, names) : undefined;
      if (fault) report(fault);
      const values = stringAt(chart, 'values');
      if (!values || isTemplate(values.value)) continue;
      for (const problem of parseYaml(embeddedDocument(values, 'values.yaml'), 'kubernetes').problems)
        report({ ...problem, help: `k0s cannot read the chart's values, so they are never applied.` });
    }
  },
});
