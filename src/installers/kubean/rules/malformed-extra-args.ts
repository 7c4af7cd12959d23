import { insertBefore } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { operations } from '../linking.js';

const WORDING = {
  quote: {
    message: 'A quote in extraArgs is never closed',
    help: 'The text goes into a shell script, which stops with "unexpected EOF while looking for matching". Close the quote.',
  },
  'line-break': {
    message: 'extraArgs goes on after a line break',
    help: 'The playbook runs without the text after the line break, and the job then fails with "command not found". Keep the arguments on one line, or write extraArgs: >- and indent them evenly.',
  },
  'stray-variable': {
    message: 'A variable in extraArgs has no -e of its own',
    help: 'ansible-playbook stops with "unrecognized arguments". Put -e before each variable, or quote them together.',
  },
};

export default defineRule({
  id: 'kubean/malformed-extra-args',
  on: operations,
  severity: 'error',
  summary: 'extraArgs is a valid list of arguments for one ansible-playbook command.',
  example: {
    given: soundCluster(),
    wrong: operationWith(playbook('remove-node.yml', 'extraArgs: -e node=node2 reset_nodes=false')),
    right: operationWith(playbook('remove-node.yml', 'extraArgs: -e node=node2 -e reset_nodes=false')),
  },
  check({ steps }, report) {
    for (const { kind, at } of steps.flatMap(({ extraArguments }) => extraArguments.fault ?? []))
      report({ at, ...WORDING[kind], fix: kind === 'stray-variable' ? insertBefore(at, '-e ', 'safe') : undefined });
  },
});
