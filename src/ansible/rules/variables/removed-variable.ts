import { defineRule } from '../../../core/rule.js';
import { listOf } from '../../../core/wording.js';
import { removedVariables } from '../../variables/removals.js';
import { changing, GROUP_VARS, play } from '../example.js';
import { forHosts, otherReaders } from './wording.js';

const KEPT = 'listen_port: 8080\nworkers: 4\n';

export default defineRule({
  id: 'ansible/removed-variable',
  on: removedVariables,
  severity: 'error',
  summary: 'A change does not remove or rename a variable that a play still reads.',
  example: {
    ...changing(GROUP_VARS, 'workers: 4\n', 'listen_port: 8080\n', {
      'site.yml': play('web', 'debug: msg={{ listen_port }}'),
    }),
    before: { [GROUP_VARS]: KEPT },
  },
  check({ name, was, gaps, isCertain, renamedTo }, report) {
    const readers = [...new Set(gaps.map(({ at }) => at.file.path))];
    const change = renamedTo ? `renames ${name} to ${renamedTo.name}` : `removes ${name}`;
    const doubt = isCertain
      ? ''
      : 'Unless it is skipped, or an encrypted file or a role from elsewhere sets the variable, ';
    report({
      at: gaps[0].at,
      message: `This change ${change}${forHosts(gaps)}, but ${listOf(readers, 'and', 3)} still ${readers.length === 1 ? 'reads' : 'read'} ${renamedTo ? 'the old name' : 'it'}`,
      help: `It was set in ${was.file.path}. ${doubt}${isCertain ? 'The' : 'the'} task fails with "'${name}' is undefined". Set it again, or change what reads it.`,
      related: [
        ...(renamedTo ? [{ at: renamedTo.at, message: `${renamedTo.name} is set here` }] : []),
        ...otherReaders(gaps),
      ],
      severity: isCertain ? 'error' : 'warning',
      identity: name,
    });
  },
});
