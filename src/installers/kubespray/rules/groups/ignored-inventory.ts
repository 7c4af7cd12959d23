import { childOf, folderOf, nameOf, resolveInside } from '../../../../core/paths.js';
import { defineRule } from '../../../../core/rule.js';
import { quote } from '../../../../core/wording.js';
import type { Db } from '../../../../workspace/query.js';
import { kubesprayClusters } from '../../add-cluster.js';
import type { Command } from '../../wrappers.js';
import { kubesprayCopies } from '../../vendored.js';
import { HOSTS, inventoryOf } from '../example.js';

const IGNORED = /\.(ini|cfg)$/;
const MAY_BE_SOURCE = /^[^.]+(\.(ya?ml|json|toml|py|sh))?$/;
const script = (source: string): Record<string, string> => ({
  'deploy.sh': `cd kubespray\nansible-playbook -i ../${source} --become cluster.yml\n`,
});

/** The command may run from the root, from its own folder or from a checkout of Kubespray. */
function leadsTo(db: Db, { at }: Command, source: string, folder: string): boolean {
  const bases = ['', folderOf(at.file.path)].flatMap((base) => [base, childOf(base, 'kubespray')]);
  return [...bases, ...db.get(kubesprayCopies)].some((base) => resolveInside(base, source) === folder);
}

export default defineRule({
  id: 'kubespray/ignored-inventory',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'A command names an .ini inventory by its file, since Kubespray skips such files in a folder.',
  example: { given: { [HOSTS]: inventoryOf() }, wrong: script('inventory'), right: script(HOSTS) },
  check({ written, surroundings: { db, commands } }, report) {
    const folder = db.kind(written.path) === 'folder' ? written.path : folderOf(written.path);
    const files = db.list(folder).filter((name) => db.kind(childOf(folder, name)) === 'file');
    const ignored = files.find((name) => IGNORED.test(name) && name !== 'ansible.cfg');
    if (ignored === undefined || files.some((name) => MAY_BE_SOURCE.test(name))) return;
    for (const command of commands) {
      // A playbook with no folder before it is run from Kubespray's own, where its ansible.cfg applies.
      const usesItsConfig = command.argv.some(({ text }) => /^[\w-]+\.yml$/.test(text));
      const [source, ...others] = command.inventories;
      if (!command.playbook || !usesItsConfig || !source || others.length > 0) continue;
      if (!leadsTo(db, command, source.text, folder)) continue;
      report({
        at: source,
        message: `-i names the folder ${quote(nameOf(folder))}, in which Kubespray's ansible.cfg has Ansible skip ${ignored}`,
        help: 'Ansible warns "No inventory was parsed, only implicit localhost is available", and every play is skipped with "no hosts matched". Name the file itself.',
      });
    }
  },
});
