import { replaceWithin } from '../../../../core/fix.js';
import { isSpeltOut } from '../../../../formats/shell/index.js';
import { valuesOf } from '../../../../repo/commands.js';
import { commandsFor } from './command-lines.js';
import { withCommand } from './example.js';
import { defineAssertion } from './failure.js';

export default defineAssertion({
  id: 'kubespray/master-tag',
  severity: 'warning',
  summary: 'No command passes the tag "master" to a release that refuses it.',
  example: withCommand('cluster --tags master', 'cluster --tags control-plane', '2.29.1'),
  *failures(cluster) {
    for (const { argv } of commandsFor(cluster))
      for (const { text, at } of valuesOf(argv, '-t', '--tags', '--skip-tags').filter(isSpeltOut))
        if (text.split(',').includes('master'))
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
