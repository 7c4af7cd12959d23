import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { refusalsOf } from '../refusals.js';
import { soundObjects } from '../sound-objects.js';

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
  on: soundObjects,
  severity: 'error',
  summary: 'The fields of a Service or a workload fit together, as the API server demands.',
  example: {
    given: APPLIED,
    wrong: ports('{ name: http, port: 80 }', '{ port: 443 }'),
    right: ports('{ name: http, port: 80 }', '{ name: https, port: 443 }'),
  },
  check(sound, report) {
    for (const { at, fault, symptom, remedy } of refusalsOf(sound))
      report({
        at,
        severity: sound.severity,
        message: `${titleOf(sound.object)} has ${fault}`,
        help: `The API server refuses it with "${symptom}". ${remedy}`,
        identity: `${sound.object.kind} ${sound.object.name ?? ''} ${symptom}`,
      });
  },
});
