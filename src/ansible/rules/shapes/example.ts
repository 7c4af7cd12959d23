import type { ExampleFiles, RuleExample } from '../../../core/rule.js';
import { changing, play } from '../example.js';

/** An example in which one task of a playbook changes. */
export function changingTask(wrong: string, right: string, given?: ExampleFiles): RuleExample {
  const playbook = (task: string): string => play('web', task.replaceAll('\n', '\n      '));
  return changing('site.yml', playbook(wrong), playbook(right), given);
}
