import type { ExampleFiles, RuleExample } from '../../../../core/rule.js';
import { HOSTS, inventoryOf, pinned } from '../example.js';

/** Each side is a playbook of the collection, with its arguments. */
export function withCommand(wrong: string, right: string, version: string): RuleExample {
  const running = (rest: string): ExampleFiles => ({
    ...pinned(version),
    'run.sh': `ansible-playbook -i ${HOSTS} kubernetes_sigs.kubespray.${rest}\n`,
  });
  return { given: { [HOSTS]: inventoryOf() }, wrong: running(wrong), right: running(right) };
}
