import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { ACCOUNT, accountNamed, webWith } from '../examples.js';
import { unlistedPaths } from '../unlisted.js';

export default defineRule({
  id: 'kustomize/unlisted',
  on: unlistedPaths,
  severity: 'notice',
  summary: 'A kustomization lists the manifests and folders beside it.',
  example: {
    given: { ...ACCOUNT, 'web/jobs.yaml': accountNamed('jobs') },
    wrong: webWith(),
    right: webWith('', ['account.yaml', 'jobs.yaml']),
  },
  check({ entry, at, list, isNew }, report) {
    report({
      at,
      severity: isNew ? 'warning' : undefined,
      message: `No kustomization lists ${quote(entry)}, so it is not applied`,
      help: 'Kustomize silently leaves out what "resources" does not name. Add it there, or add it as a comment if it is switched off on purpose.',
      related: [{ at: list, message: 'The list that lacks it' }],
      identity: entry,
    });
  },
});
