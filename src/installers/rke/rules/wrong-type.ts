import { defineRule } from '../../../core/rule.js';
import { withSymptom, type Violation } from '../../../formats/schema/index.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const UNREADABLE = 'RKE stops with "Failed to parse cluster file" and "cannot unmarshal".';

function adviceFor({ path, value }: Violation): string | undefined {
  const [parent, key] = path.slice(-2);
  if (parent === 'extra_args' && value.kind === 'list')
    return 'Join the items with commas or, to repeat the flag, put it under extra_args_array.';
  if (key === 'extra_args') return 'Write each flag as "name: value", with no dash before it.';
  if (parent === 'extra_env') return 'Write each variable as "- NAME=value".';
  if (key === 'labels') return 'Write each label as "key: value", with no dash before it.';
  if (parent === 'taints') return 'Give each taint a key, a value and an effect.';
  if (key === 'addons') return 'Write "addons: |-", so that the manifests beneath it are text.';
  return path.at(-1) === 'nodes' ? 'Start each node with "- ".' : undefined;
}

export default defineRule({
  id: 'rke/wrong-type',
  on: rkeConfigs,
  severity: 'error',
  summary: 'Each value has the type that RKE decodes it into.',
  example: { wrong: clusterWith('addon_job_timeout: 90s'), right: clusterWith('addon_job_timeout: 90') },
  check({ violations }, report) {
    for (const violation of violations.filter(({ kind }) => kind === 'type')) {
      const help = violation.help ?? adviceFor({ ...violation, path: ['', ...violation.path] });
      report(withSymptom({ ...violation, help }, UNREADABLE));
    }
  },
});
