import { defineRule } from '../../../core/rule.js';
import { withSymptom } from '../../../formats/schema/index.js';
import { settingsWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const CHART = [
  'extensions:',
  '  helm:',
  '    charts:',
  '      - name: web',
  '        chartname: corp/web',
  '        namespace: web',
];

export default defineRule({
  id: 'k0s/wrong-type',
  on: k0sConfigs,
  severity: 'error',
  summary: 'Each value has the type that k0sctl or k0s decodes it into.',
  example: {
    wrong: settingsWith(...CHART, '        values:', '          replicas: 2'),
    right: settingsWith(...CHART, '        values: |', '          replicas: 2'),
  },
  check({ clusterViolations, settingViolations }, report) {
    for (const [tool, violations] of [
      ['k0sctl', clusterViolations],
      ['k0s', settingViolations],
    ] as const) {
      for (const violation of violations.filter(({ kind }) => kind === 'type')) {
        const isValues = violation.path.at(-1) === 'values' && violation.path.includes('charts');
        const told = isValues ? { ...violation, help: 'Write "values: |", so that what follows is text.' } : violation;
        report(withSymptom(told, `${tool} refuses the file ("cannot unmarshal").`));
      }
    }
  },
});
