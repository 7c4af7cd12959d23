import { mayRunOn, playbookCommands, type PlaybookCommand } from '../../ansible/commands.js';
import type { Inventory } from '../../ansible/inventory.js';
import { playbookIndex, type Play } from '../../ansible/playbooks/index.js';
import { memoize } from '../../core/collections.js';
import { folderOf, resolveInside } from '../../core/paths.js';
import { SourceFile } from '../../core/source-file.js';
import { itemsAt, stringAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { filesWithRole } from '../../repo/files.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery } from '../../workspace/query.js';

/** One place where a playbook of the owner's runs Kubespray. */
export interface Wrapper {
  readonly path: string;
  /** With underscores and no ending. A play that runs Kubespray's roles itself counts as `cluster`. */
  readonly playbook: string;
  /** Weakest first. */
  readonly vars: readonly MapValue[];
}

const PLAYBOOK =
  /^(?:kubernetes_sigs\.kubespray\.(\w+)(?:\.yml)?|(?:.*\/)?(cluster|scale|reset|upgrade.cluster|remove.node|recover.control.plane)\.yml)$/;
const IMPORTS = ['import_playbook', 'ansible.builtin.import_playbook'];
const DEFAULTS_ROLE = /(?:^|[./])kubespray[-_]defaults$/;
const WHOLE_CLUSTER = /^(?:all|k8s[-_]cluster)(?:[:,]etcd)?$|^etcd[:,]k8s[-_]cluster$/;
const DEEPEST_IMPORT = 4;
const MOST_IMPORTS = 30;

/** The playbook of Kubespray's that a name stands for. */
function playbookNamed(text: string): string | undefined {
  const [, inCollection, file] = PLAYBOOK.exec(text) ?? [];
  return (inCollection ?? file)?.replaceAll('-', '_');
}

function runsRoles({ node, hosts }: Play): boolean {
  const nameOf = (role: Value): string =>
    (stringAt(role) ?? stringAt(role, 'role') ?? stringAt(role, 'name'))?.value ?? '';
  return (
    WHOLE_CLUSTER.test(stringAt(hosts)?.value ?? '') &&
    itemsAt(node, 'roles').some((role) => DEFAULTS_ROLE.test(nameOf(role)))
  );
}

export const wrappersIn = defineQuery('wrappers in', (db): readonly Wrapper[] => {
  const isOwn = (path: string): boolean => reasonToLeave(db, path) === undefined;
  const files = filesWithRole(db, 'yaml').filter(
    ({ path, text }) => /import_playbook|kubespray[-_]defaults/.test(text) && isOwn(path),
  );
  const byPath = new Map(files.map((file) => [file.path, file]));
  const imported = new Set<string>();

  const runsIn = memoize((file: SourceFile) => {
    const plays = /kubespray[-_]defaults/.test(file.text) ? db.get(playbookIndex).plays : [];
    const own = plays.filter((play) => play.file.path === file.path && runsRoles(play));
    return own.map(({ vars }): Wrapper => ({ path: file.path, playbook: 'cluster', vars }));
  });

  // The variables of an import beat those of whatever it imports.
  function follow(file: SourceFile, depth: number): Wrapper[] {
    const entries = itemsAt(parseYaml(file, 'ansible').documents[0]).flatMap((entry): Wrapper[] => {
      const [target] = IMPORTS.flatMap((key) => stringAt(entry, key)?.value ?? []);
      if (target === undefined) return [];
      const given = valueAt(entry, 'vars');
      const path = resolveInside(folderOf(file.path), target) ?? '';
      const inner = byPath.get(path);
      if (inner) imported.add(path);
      // A file of the owner's may share its name with one of Kubespray's.
      const playbook = db.kind(path) === 'file' && isOwn(path) ? undefined : playbookNamed(target);
      const direct = playbook === undefined ? [] : [{ playbook, vars: [] }];
      return (inner && depth < DEEPEST_IMPORT ? followed(inner, depth + 1) : direct).map((run) => ({
        ...run,
        path: file.path,
        vars: given?.kind === 'map' ? [...run.vars, given] : run.vars,
      }));
    });
    return [...entries, ...runsIn(file)].slice(0, MOST_IMPORTS);
  }
  const known = new Map<string, Wrapper[]>();
  function followed(file: SourceFile, depth: number): Wrapper[] {
    const found = known.get(file.path) ?? follow(file, depth);
    known.set(file.path, found);
    return found;
  }

  // The outermost playbooks come first: they set the most.
  const all = files.flatMap((file) => followed(file, 0));
  return all.toSorted((left, right) => Number(imported.has(left.path)) - Number(imported.has(right.path)));
});

export interface Command extends PlaybookCommand {
  /** The Kubespray playbook that it runs, with underscores and no ending; none for another playbook. */
  readonly playbook: string | undefined;
  /** The owner's playbook through which it does so. */
  readonly wrapper: string | undefined;
}

export const kubesprayCommands = defineQuery('commands that may run Kubespray', (db): readonly Command[] =>
  db.get(playbookCommands).map((command) => {
    const wrapper = db.get(wrappersIn).find(({ path }) => command.playbooks.includes(path));
    const named = command.argv
      .filter(({ text }) => !text.includes('@'))
      .flatMap(({ text }) => playbookNamed(text) ?? []);
    return { ...command, playbook: wrapper?.playbook ?? named[0], wrapper: wrapper?.path };
  }),
);

/** The commands that run one of Kubespray's playbooks, unless they plainly name another inventory. */
export function commandsOn(commands: readonly Command[], inventory: Inventory): Command[] {
  return commands.filter((command) => command.playbook !== undefined && mayRunOn(command, inventory));
}
