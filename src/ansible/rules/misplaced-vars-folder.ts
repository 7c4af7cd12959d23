import { childOf, folderOf, isWithin } from '../../core/paths.js';
import { defineRule } from '../../core/rule.js';
import { estates } from '../discovery/estate.js';
import { startsAsList } from '../playbooks/files.js';
import { folderOfSource } from '../read.js';
import type { Estate } from './estate.js';
import { play, renaming } from './example.js';
import { readLeftUndefined } from './needed-variables.js';
import { mayBeLoadedByName, variableFolders } from './variable-folders.js';

/** Any list may be a playbook, if only one that imports others. */
function mayHoldPlaybook({ db }: Estate, folder: string): boolean {
  return db.list(folder).some((name) => {
    const file = /^[^.].*\.ya?ml$/.test(name) ? db.read(childOf(folder, name)) : undefined;
    return file !== undefined && startsAsList(file) && /hosts:|import_playbook|include:/.test(file.text);
  });
}

/** Whether a link elsewhere brings the folder, or something in it, to a place where Ansible may look. */
function isLinkedTo({ db }: Estate, folder: string): boolean {
  return db.files.some(
    (path) => /_vars(?:\/|$)/.test(path) && !isWithin(path, folder) && isWithin(db.realPath(path) ?? path, folder),
  );
}

export default defineRule({
  id: 'ansible/misplaced-vars-folder',
  on: estates,
  severity: 'warning',
  summary: 'A group_vars or host_vars folder that a play needs is next to the inventory or the playbook.',
  example: renaming('group_vars/web.yml', 'inventory/group_vars/web.yml', 'http_port: 8080\n', {
    'playbooks/site.yml': play('web', 'wait_for: { port: "{{ http_port }}" }'),
  }),
  check(estate, report) {
    const { db, views } = estate;
    // Only ansible.cfg tells which path is given to Ansible: `-i` with a folder further up would find other variables.
    const named = estate.inventories.filter(({ namedByConfig, hostsKnown }) => namedByConfig && hostsKnown);
    const besideSources = new Set(
      views
        .flatMap(({ ingredients }) => ingredients.paths.map((path) => folderOfSource(db, path)))
        .flatMap((parent) => ['group_vars', 'host_vars'].map((kind) => db.realPath(childOf(parent, kind)))),
    );
    const folders = named.length > 0 ? variableFolders(estate).map(({ folder }) => folder) : [];
    for (const folder of folders) {
      const holder = folderOf(folder.path);
      if (besideSources.has(db.realPath(folder.path)) || mayHoldPlaybook(estate, holder)) continue;
      const near = named.filter(({ path }) => isWithin(path, holder));
      if (near.length === 0 || isLinkedTo(estate, folder.path)) continue;
      const unloaded = [...folder.owners()]
        .flatMap((owner) => folder.entryFor(owner) ?? [])
        .filter(({ files }) => files.every(({ file }) => !mayBeLoadedByName(estate, file.path)))
        .flatMap(({ scope }) => [...scope.values()].flat());
      const read = readLeftUndefined(estate, unloaded, near);
      const definition = unloaded.find(({ name }) => name === read?.name);
      if (!read || !definition) continue;
      report({
        at: definition,
        message: `${folder.path} lies beside neither the inventory nor a playbook, so plays never load it, and ${read.name} is undefined`,
        help: `ansible-playbook looks for ${folder.kind} in those two places only, although "ansible" and "ansible-inventory" also look in the working directory. Move the folder beside the inventory.`,
        related: [{ at: read, message: 'read here, with no default' }],
        identity: folder.kind,
      });
    }
  },
});
