import { commandsOn, type Command } from '../../wrappers.js';
import type { KubesprayCluster } from '../../model.js';

/** What is wrong in one of these is doubtful: a script may be left over from an earlier release. */
export function commandsFor({ surroundings, inventory }: KubesprayCluster): Command[] {
  return commandsOn(surroundings.commands, inventory);
}
