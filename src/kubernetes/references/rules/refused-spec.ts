import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { refusalsOf } from '../refusals.js';
import { wellFormedObjects } from '../well-formed-objects.js';

const ports = (...lines: readonly string[]): ExampleFiles => ({
  'web/service.yaml': objectText(
    'v1',
    'Service',
    'web',
    `spec:\n  ports:\n${lines.map((line) => `    - ${line}\n`).join('')}`,
  ),
});

export default defineRule({
  id: 'kubernetes/refused-spec',
  on: wellFormedObjects,
  severity: 'error',
  summary: 'The fields of a Service or a workload fit together, as the API server demands.',
  example: {
    given: APPLIED,
    wrong: ports('{ name: http, port: 80 }', '{ port: 443 }'),
    right: ports('{ name: http, port: 80 }', '{ name: https, port: 443 }'),
  },
  check(subject, report) {
    for (const { at, fault, symptom, remedy } of refusalsOf(subject))
      report({
        at,
        severity: subject.severity,
        message: `${titleOf(subject.object)} has ${fault}`,
        help: `The API server refuses it with "${symptom}". ${remedy}`,
        identity: `${subject.object.kind} ${subject.object.name ?? ''} ${symptom}`,
      });
  },
});
