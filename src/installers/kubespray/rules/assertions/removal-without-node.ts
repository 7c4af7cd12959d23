import { textOf } from '../../../../core/source-file.js';
import { commandsFor } from './command-lines.js';
import { withCommand } from './example.js';
import { defineAssertion } from './failure.js';
import { stopsWith } from './wording.js';

/** The variable itself, a file of variables, or something that a shell or a template fills in. */
const MAY_PASS_NODE = /\bnode\\?["']? *[=:]|[@$%]|\{\{|--(?:syntax-check|list-)/;

export default defineAssertion({
  id: 'kubespray/removal-without-node',
  severity: 'warning',
  summary: 'A command that runs remove-node.yml says which nodes to remove.',
  example: withCommand('remove_node --limit worker1', 'remove_node -e node=worker1', '2.30.0'),
  *failures(cluster) {
    if (cluster.first.definition('node')) return;
    for (const { at, playbook } of commandsFor(cluster))
      if (playbook === 'remove_node' && !MAY_PASS_NODE.test(textOf(at)))
        yield {
          causes: [],
          isDoubtful: true,
          at,
          fails: (build) => build.does('removal-needs-node'),
          message: 'The playbook that removes nodes is not given the variable "node"',
          help: `${stopsWith('No nodes specified for removal')} Add -e node=NAME; --limit does not replace it.`,
        };
  },
});
