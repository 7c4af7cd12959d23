import { groupBy } from '../../../core/collections.js';
import { childOf, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { didYouMean } from '../../../core/suggest.js';
import { itemsAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { TOPF } from '../example.js';
import { projects } from '../projects.js';
import { patchFilesIn, patchFolderOf, TOPF_ROLES } from '../sources/topf.js';

const READ = ['all', 'node', ...TOPF_ROLES];

const unusedFolders = defineQuery('folders that TOPF does not read', (db) => {
  const all = db.get(projects).flatMap(({ toolFile, listsEveryNode }) => {
    const folder = toolFile?.tool === 'TOPF' ? patchFolderOf(toolFile.root) : undefined;
    const hosts = itemsAt(toolFile?.root, 'nodes').map((node) => textAt(node, 'host')?.value);
    return folder === undefined ? [] : { folder, hosts: listsEveryNode ? hosts : [undefined] };
  });
  // Several clusters can share one folder of patches.
  return [...groupBy(all, ({ folder }) => folder)].flatMap(([folder, users]) => {
    const hosts = users.flatMap((user) => user.hosts);
    const named = hosts.filter((host) => host !== undefined);
    const misspelt = db.list(folder).flatMap((name) => {
      const meant = didYouMean(name, READ);
      return meant === undefined ? [] : { path: childOf(folder, name), meant };
    });
    const nodes = childOf(folder, 'node');
    const strays = named.length < hosts.length ? [] : db.list(nodes).filter((name) => !named.includes(name));
    return [
      ...misspelt,
      ...strays.map((name) => ({ path: childOf(nodes, name), meant: didYouMean(name, named, 'host-or-group') })),
    ].flatMap((each) => {
      const file = db.read(patchFilesIn(db, each.path)[0] ?? '');
      return file ? { ...each, at: file.lineSpan(1) } : [];
    });
  });
});

const PATCH = 'machine:\n  time: { servers: [ntp.example] }\n';

export default defineRule({
  id: 'talos/unused-folder',
  on: unusedFolders,
  severity: 'warning',
  summary: "TOPF's patches are in the folders that it reads.",
  example: {
    given: TOPF,
    wrong: { 'talos/controlplane/time.yaml': PATCH },
    right: { 'talos/control-plane/time.yaml': PATCH },
  },
  check({ at, path, meant }, report) {
    report({
      at,
      message: `TOPF never applies the patches in ${quote(path)}`,
      help: `It reads all/, control-plane/, worker/ and node/HOST/ for each host that it lists.${meant === undefined ? '' : ` Did you mean ${quote(meant)}?`}`,
      identity: nameOf(path),
    });
  },
});
