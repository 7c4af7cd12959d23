import type { ExampleFiles } from '../../core/rule.js';

/** A chart that Kustomize installs, to go with `valuesWith`. */
export function chartAt(name: string, version: string): ExampleFiles {
  const chart = `  - name: ${name}\n    version: ${version}\n    repo: https://charts.example.com\n    valuesFile: values.yaml\n`;
  return { 'app/kustomization.yaml': `helmCharts:\n${chart}` };
}

export const valuesWith = (...lines: readonly string[]): ExampleFiles => ({
  'app/values.yaml': `${lines.join('\n')}\n`,
});
