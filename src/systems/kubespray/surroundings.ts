import { playbookIndex } from '../../ansible/playbooks/index.js';
import { memoize } from '../../source/collections.js';
import { textOf } from '../../source/source-file.js';
import type { Workspace } from '../../source/workspace.js';
import type { Context } from '../system.js';
import { commandsIn, type Command } from './commands.js';
import { copiesIn } from './vendored.js';

/** What the rest of the repository says about a cluster's variables and groups. */
export interface Surroundings {
  readonly workspace: Workspace;
  readonly commands: readonly Command[];
  /** Whether a command line, a playbook or a loose variables file may give the variable a value. */
  supplies(name: string): boolean;
  /** Whether the owner's own templates, playbooks or variables use the name. */
  refersTo(name: string): boolean;
  /** Whether one of the owner's playbooks may fill the group. */
  mayFill(group: string): boolean;
}

export const surroundingsOf = memoize((context: Context): Surroundings => {
  const { workspace } = context;
  const index = playbookIndex(workspace);
  const commands = commandsIn(context);
  const passed = new Set(commands.flatMap(({ at }) => textOf(at).match(/\b\w+(?=\\?["']?[=:])/g) ?? []));
  const isOwn = (path: string): boolean => context.reasonToLeave(path) === undefined;
  const supplied = new Map<string, boolean>();
  return {
    workspace,
    commands,
    supplies(name) {
      const answer =
        supplied.get(name) ??
        (passed.has(name) ||
          index.looseFilesDefining(name).some(isOwn) ||
          index.assignmentsOf(name).some(({ at, kind }) => kind !== 'default' && isOwn(at.file.path)));
      supplied.set(name, answer);
      return answer;
    },
    refersTo: (name) => index.refersTo(name),
    // A copy of Kubespray makes groups itself, and those are accounted for.
    mayFill: (group) => copiesIn(workspace).length === 0 && index.mayMakeGroup(group),
  };
});

/** For a cluster whose files hold all its variables, as kubean's do. */
export function noSurroundings(workspace: Workspace): Surroundings {
  return { workspace, commands: [], supplies: () => false, refersTo: () => false, mayFill: () => false };
}
