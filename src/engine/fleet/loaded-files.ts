import type { Inventory } from '../../ansible/index.js';
import { documentOf } from '../../ansible/playbooks/files.js';
import type { Play } from '../../ansible/playbooks/index.js';
import { ownPlays } from '../../ansible/playbooks/run-files.js';
import { resolveValue } from '../../ansible/templating/index.js';
import { hostsOfPlay } from '../../ansible/variables/played.js';
import { stageOf } from '../../cluster/fleet/stage.js';
import { folderOf, resolveInside } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';

/** The command line chooses the file, and the default only stands in for it. */
const HAS_DEFAULT = /\|\s*d(?:efault)?\s*\(/;

function filesOf(db: Db, play: Play, inventory: Inventory, stage: number | undefined): SourceFile[] {
  const [first = ''] = db.get(hostsOfPlay, play).get(inventory.path) ?? [];
  const host = inventory.hosts.get(first);
  if (!host) return [];
  return play.varsFiles.flatMap((reference) => {
    if (reference.state === 'found')
      return stage !== undefined && stageOf(reference.target.path) === stage ? reference.target : [];
    const name = HAS_DEFAULT.test(reference.name) ? undefined : resolveValue(inventory, host, reference.at);
    if (name?.kind !== 'string') return [];
    return [name.value, `vars/${name.value}`]
      .flatMap((path) => resolveInside(folderOf(play.file.path), path) ?? [])
      .flatMap((path) => db.read(path) ?? [])
      .slice(0, 1);
  });
}

/** The `vars_files` that are one environment's own: its variables choose them, or their paths name its stage. */
export function loadedFilesOf(db: Db, inventory: Inventory, stage: number | undefined): (Value | undefined)[] {
  const plays = db.get(ownPlays).filter(({ varsFiles }) => varsFiles.length > 0);
  return [...new Set(plays.flatMap((play) => filesOf(db, play, inventory, stage)))].map((file) => documentOf(file));
}
