import { ancestorsOf, childOf, extensionOf, folderOf, isWithin, nameOf } from '../../core/paths.js';
import { defineRule } from '../../core/rule.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import type { Estate } from './estate.js';
import { renaming } from './example.js';
import { placeOfUnread, variableFolders, type SharedFolder } from './variable-folders.js';

interface Unread {
  readonly path: string;
  readonly reason: string;
  readonly remedy: string;
}

/** Endings that were meant to be read. Any other marks a file as put aside on purpose: `.old`, `.example`, `.enc`. */
const MISTAKEN_ENDING =
  /(?:\.ya?ml\.txt|\.ya?ml\.ya?ml|\.(?:ini|cfg|conf|toml|vars|ya?ml|json|yam|ym|ymal|yalm|ylm|yl))$/i;
const FOLDER_NAMES = ['group_vars', 'host_vars'];
const DEEPEST_FOLDER = 4;

function wrongEnding(path: string, endings: readonly string[]): Unread {
  const reason = `Ansible does not read variables from a file that ends in ${quote(MISTAKEN_ENDING.exec(path)?.[0] ?? '')}`;
  return { path, reason, remedy: `Write it as YAML, and end its name in ${endings[0] ?? '.yml'}.` };
}

function* insideEntry(estate: Estate, folder: string, endings: readonly string[], depth = 0): Generator<Unread> {
  const { db } = estate;
  for (const name of depth < DEEPEST_FOLDER ? db.list(folder) : []) {
    const [path, ending] = [childOf(folder, name), extensionOf(name)];
    if (name.startsWith('.')) continue;
    if (db.kind(path) !== 'folder') {
      if (!endings.includes(ending) && MISTAKEN_ENDING.test(name)) yield wrongEnding(path, endings);
    } else if (ending === '') yield* insideEntry(estate, path, endings, depth + 1);
    else if (/^\.(?:d|\d+)$/.test(ending))
      yield { path, reason: 'Ansible skips a folder with a dot in its name here', remedy: 'Rename the folder.' };
  }
}

function* inFolder(estate: Estate, { folder, users }: SharedFolder): Generator<Unread> {
  const endings = users[0]?.ingredients.settings.yamlExtensions ?? [];
  const names = new Set(estate.db.list(folder.path));
  const exists = (owner: string): boolean =>
    users.some(({ groups, hosts }) => (folder.kind === 'group_vars' ? groups : hosts).has(owner));
  const hostsUnknown = users.some(({ hostsKnown }) => !hostsKnown);
  for (const name of names) {
    const path = childOf(folder.path, name);
    const ending = MISTAKEN_ENDING.exec(name)?.[0] ?? '';
    const owner = name.slice(0, name.length - ending.length);
    if (exists(name) || (hostsUnknown && ending === '')) yield* insideEntry(estate, path, endings);
    else if (!endings.includes(ending)) {
      if (exists(owner)) yield wrongEnding(path, endings);
    } else if (exists(owner) || hostsUnknown) {
      const first = ['', ...endings].map((each) => owner + each).find((each) => names.has(each));
      const reason = `Ansible reads only the first entry for ${quote(owner)} that it finds, which is ${quote(first ?? '')}`;
      if (first !== name)
        yield { path, reason, remedy: `Keep all the variables of ${quote(owner)} in one file, or in one folder.` };
    }
  }
}

/** Variables folders that Ansible does not look in: misspelt ones, and those further down in an inventory folder. */
function* strayFolders(estate: Estate): Generator<Unread> {
  const { db } = estate;
  const searched = new Set(variableFolders(estate).map(({ folder }) => db.realPath(folder.path)));
  const seen = new Set<string>();
  for (const { ingredients } of estate.inventories) {
    const roots = ingredients.paths.filter((path) => db.kind(path) === 'folder');
    const parents = ingredients.sources.filter(({ file }) => !file.derivation).map(({ file }) => folderOf(file.path));
    // Playbooks most often lie above the inventory.
    for (const parent of parents.flatMap((each) => [each, ...ancestorsOf(each)])) {
      if (seen.has(parent)) continue;
      seen.add(parent);
      const root = roots.find((each) => each !== parent && isWithin(parent, each));
      for (const name of db.list(parent).filter((each) => /var/i.test(each))) {
        const path = childOf(parent, name);
        // A mark at either end switches a folder off on purpose.
        const meant = /^[._-]|[._\d-]$/.test(name) ? undefined : didYouMean(name, FOLDER_NAMES, 1);
        if (db.kind(path) !== 'folder' || searched.has(db.realPath(path))) continue;
        if (meant !== undefined) yield { path, reason: `the folder must be called ${meant}`, remedy: 'Rename it.' };
        else if (root !== undefined && FOLDER_NAMES.includes(name))
          yield {
            path,
            reason: `Ansible looks for ${name} only directly inside the inventory folder ${quote(root)}`,
            remedy: 'Move it up, or name the inner folder as an inventory of its own.',
          };
      }
    }
  }
}

export default defineRule({
  id: 'ansible/unread-vars-file',
  on: estates,
  severity: 'warning',
  summary:
    'No variables file is hidden by another, has an extension that Ansible skips, or is in a folder that Ansible does not read.',
  example: renaming('inventory/group_vars/all.yml', 'inventory/group_vars/all/main.yml', 'ntp_server: 10.0.0.1\n', {
    'inventory/group_vars/all/users.yml': 'admins: [ada]\n',
  }),
  check(estate, report) {
    const folders = variableFolders(estate).filter(({ users }) => !users.some(({ rejected }) => rejected));
    for (const { path, reason, remedy } of [
      ...folders.flatMap((each) => [...inFolder(estate, each)]),
      ...strayFolders(estate),
    ]) {
      const at = placeOfUnread(estate, path);
      const shown = /(?:group|host)_vars\/.*/.exec(path)?.[0] ?? nameOf(path);
      if (at)
        report({
          at,
          message: `${shown} is never loaded: ${reason}`,
          help: `Ansible gives no warning; these variables stay undefined or keep their defaults. ${remedy}`,
        });
    }
  },
});
