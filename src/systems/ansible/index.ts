import { readInventory, readVariablesOnly } from '../../ansible/index.js';
import { ansibleRules } from '../../ansible/rules/index.js';
import { folderOf } from '../../source/paths.js';
import type { System } from '../system.js';
import { addEstate } from './estate.js';
import { addUnclaimedMachines } from './machines.js';
import { addInventory } from './registry.js';

export { addInventory, claimInventory, claims } from './registry.js';

export const ansible: System = {
  name: 'ansible',
  rules: ansibleRules,
  recognises: ({ text, path, derivation }) =>
    !derivation &&
    (/(^|\/)group_vars\//.test(path) ||
      /^all:\s*\n\s+(hosts|children|vars):|"hostvars"/m.test(text) ||
      (/^\[[\w:-]+\]/m.test(text) && /(hosts|inventory)[^/]*$/.test(path))),
  load(files, context) {
    const sources = files.map(({ path }) => path).filter((path) => !path.includes('group_vars/'));
    const folders = new Set(files.flatMap(({ path }) => /^(.*?)\/?group_vars\//.exec(path)?.[1] ?? []));
    for (const path of sources) folders.delete(folderOf(path));
    for (const path of sources) addInventory(context, readInventory(context.workspace, [path]));
    for (const folder of folders) addInventory(context, readVariablesOnly(context.workspace, folder));
  },
  assemble(context) {
    addUnclaimedMachines(context);
    addEstate(context);
  },
};
