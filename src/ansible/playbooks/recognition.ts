import { nameOf, folderOf, childOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import { itemsAt, type MapValue } from '../../core/value.js';
import { defineQuery } from '../../workspace/query.js';
import { mapsIn } from './actions.js';
import { documentOf, isInventoryVariablesPath, isTemplatePath, isYamlPath } from './files.js';

// What is Ansible's by its content or its place, however broken.

const OPENS_AS_LIST = /^(?:[ \t]*(?:#.*|%.*|---.*|<{7}.*|```.*|\r)?\n)*[ \t]*-\s/;
const HOSTS_LINE = /^[ \t-]{0,8}hosts?(?: *:|\s)/m;
const PLAY_LINE = /^[ \t-]{0,8}(?:(?:pre_|post_)?tasks?|roles?|handlers|gather_facts|vars_files|become)(?: *:|\s)/m;
const IMPORT_LINE = /^[ \t-]{0,8}(?:ansible\.builtin\.)?import_playbook *:/m;
const SECTIONS = ['tasks', 'pre_tasks', 'post_tasks', 'roles', 'handlers'];
const ONLY_IN_PLAYS = ['gather_facts', 'vars_files', 'become', 'remote_user'];

/** Two of three signs will do, so that a typo in one key does not hide the play. */
function seemsPlay({ entries }: MapValue): boolean {
  const keys = [...entries.keys()];
  const hasLike = (names: readonly string[]): boolean =>
    keys.some((key) => names.includes(key) || didYouMean(key, names) !== undefined);
  const hasSection = SECTIONS.some((key) => entries.has(key));
  const isMarked = ONLY_IN_PLAYS.some((key) => entries.has(key));
  if (entries.has('hosts')) return isMarked || hasLike(SECTIONS);
  return (
    keys.some((key) => /^(?:ansible\.builtin\.)?import_playbook$/.test(key)) ||
    (hasSection && (isMarked || (hasLike(['hosts']) && !entries.has('roles'))))
  );
}

/** This shows a play even if it has lost its `hosts`. */
function holdsBuiltinTask(node: MapValue): boolean {
  return mapsIn(itemsAt(node, 'tasks')).some(({ entries }) =>
    [...entries.keys()].some((key) => key.startsWith('ansible.builtin.')),
  );
}

export function mayBePlaybookPath(path: string): boolean {
  return isYamlPath(path) && !isTemplatePath(path) && !isInventoryVariablesPath(path);
}

export function isPlaybook(file: SourceFile): boolean {
  const { text } = file;
  if (!OPENS_AS_LIST.test(text.slice(0, 20_000))) return false;
  const hasHosts = HOSTS_LINE.test(text);
  if (!hasHosts && !PLAY_LINE.test(text) && !IMPORT_LINE.test(text)) return false;
  const document = documentOf(file);
  if (document) {
    const items = mapsIn(itemsAt(document));
    return items.some(seemsPlay) || (items.length > 0 && items.every(holdsBuiltinTask));
  }
  // With Jinja or Go statements it is another tool's template of a playbook.
  return (
    !/^[ \t]*(?:\{%|\{\{-? *(?:if|range)\b)/m.test(text) &&
    (IMPORT_LINE.test(text) || (hasHosts && PLAY_LINE.test(text)))
  );
}

const MAIN_FILE = /(?:^|\/)(?:tasks|defaults|vars|meta|handlers)\/main(?:\.ya?ml|\/[^/]+)?$/;

/** Each folder that is laid out as a role. The repository's root may be one. */
export const roleFolders = defineQuery('role folders', (db): ReadonlySet<string> => {
  const folders = new Set(db.files.flatMap((path) => (MAIN_FILE.test(path) ? path.replace(MAIN_FILE, '') : [])));
  const hasMain = (folder: string, part: string): boolean =>
    db.list(childOf(folder, part)).some((name) => /^main(?:\.ya?ml)?$/.test(name));
  return new Set(
    [...folders].filter(
      (folder) =>
        /roles?$/.test(nameOf(folderOf(folder))) ||
        (hasMain(folder, 'tasks') &&
          (/(?:^|\/)roles\//.test(folder) || hasMain(folder, 'meta') || hasMain(folder, 'defaults'))),
    ),
  );
});
