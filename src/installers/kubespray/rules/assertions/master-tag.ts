import { replaceWithin } from '../../../../core/fix.js';
import { commandsFor } from './command-lines.js';
import { withCommand } from './example.js';
import { defineAssertion } from './failure.js';

const TAG_OPTION = /^(?:-t|--tags|--skip-tags)$/;

export default defineAssertion({
  id: 'kubespray/master-tag',
  severity: 'warning',
  summary: 'No command passes the tag "master" to a release that refuses it.',
  example: withCommand('cluster --tags master', 'cluster --tags control-plane', '2.29.1'),
  *failures(cluster) {
    for (const { words } of commandsFor(cluster))
      for (const [index, { text, at }] of words.entries())
        if (TAG_OPTION.test(words[index - 1]?.text ?? '') && text.split(',').includes('master'))
          yield {
            causes: [],
            isDoubtful: true,
            at,
            fails: (build) => build.does('refuses-master-tag'),
            message: `${cluster.release.name} refuses the tag "master"`,
            help: 'It stops at its first assertion. The tag is now called "control-plane".',
            fix: replaceWithin(at, 'master', 'control-plane', 'safe'),
          };
  },
});
