import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { builtinNames, isKnownPlugin, moduleInCollection } from '../../builtins/index.js';
import { ownPluginNames } from './configuration.js';
import { changingTask } from './example.js';
import { actionKeysOf } from './keywords.js';
import { isPinnedFrom } from './removal.js';
import { steps } from './steps.js';
import { suggesting } from './suggestion.js';

const PREFIX = 'ansible.builtin.';

const HELP = `Ansible stops with "couldn't resolve module/action". Correct the name, or give the collection that has the module.`;
const COLLECTIONS =
  'ansible.posix community.general community.docker community.crypto community.mysql community.postgresql containers.podman kubernetes.core'.split(
    ' ',
  );

const searchesCollections = defineQuery('whether the keyword collections is used', (db) =>
  db.get(steps).some(({ node }) => node.entries.has('collections')),
);

/** For a name outside `ansible.builtin`, which a role or another release of a collection may still supply. */
function meantElsewhere(db: Db, collection: string, short: string): string | undefined {
  if (collection === '') {
    if (
      /^(?:local_)?action$/.test(short) ||
      isKnownPlugin('module', short) ||
      db.get(ownPluginNames, 'module').has(short)
    )
      return undefined;
    return (moduleInCollection(short) ?? db.get(searchesCollections))
      ? undefined
      : didYouMean(short, builtinNames('plugins', 'module').keys(), short.length > 3 ? 1 : 0);
  }
  const modules = builtinNames('plugins', collection);
  const other = didYouMean(collection, COLLECTIONS);
  if (other !== undefined) return builtinNames('plugins', other).has(short) ? `${other}.${short}` : undefined;
  if (modules.size === 0 || modules.has(short) || builtinNames('moved', collection).has(short)) return undefined;
  if (builtinNames('plugins', 'module').has(short)) return PREFIX + short;
  const near = didYouMean(short, modules.keys(), 1);
  return moduleInCollection(short) ?? (near && `${collection}.${near}`);
}

export default defineRule({
  id: 'ansible/unknown-module',
  on: steps,
  severity: 'error',
  summary: 'Each module under `ansible.builtin` exists, and no other is a typo or in the wrong collection.',
  example: changingTask('ansible.builtin.pign:', 'ansible.builtin.ping:'),
  check({ db, kind, node, atLoad: severity }, report) {
    const [action, another] = kind === 'task' ? actionKeysOf(node) : [];
    if (!action) return;
    const [name, { key: at }] = action;
    const short = name.slice(name.lastIndexOf('.') + 1);
    if (name === 'include' || name === `${PREFIX}include`) {
      const message = '"include" is no longer in the pinned release of ansible-core';
      const help = 'Ansible refuses to load the playbook. Use include_tasks or import_tasks.';
      if (isPinnedFrom(db, node, '2.16')) report({ at, severity, identity: name, message, help });
      return;
    }
    const collection = name.slice(0, -short.length);
    const isMisspelt = collection !== PREFIX && didYouMean(collection, [PREFIX]) !== undefined;
    if (!isMisspelt && collection !== PREFIX) {
      const other = another ? undefined : meantElsewhere(db, collection.slice(0, -1), short);
      if (other !== undefined)
        report({
          ...suggesting(at, name, other, `There is no module ${quote(name)}`),
          severity: 'warning',
          help: HELP,
        });
      return;
    }
    if (!isMisspelt && isKnownPlugin('module', short)) return;
    const meant = isKnownPlugin('module', short) ? short : didYouMean(short, builtinNames('plugins', 'module').keys());
    report({
      ...suggesting(at, name, meant && PREFIX + meant, `There is no module ${quote(name)}`),
      severity,
      help: HELP,
    });
  },
});
