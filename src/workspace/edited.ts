import { overlayStore, type Change } from './overlay.js';
import { Workspace } from './workspace.js';

/** `saved` as it would be if these texts were written to it: through links, and keeping modes and what git ignores. */
export function editedWorkspace(saved: Workspace, texts: ReadonlyMap<string, string>): Workspace {
  const changes = new Map<string, Change>();
  const created: string[] = [];
  for (const [path, text] of texts) {
    const real = saved.realPath(path);
    if (real === undefined) created.push(path);
    changes.set(real ?? path, saved.isExecutable(path) ? { executable: text } : text);
  }
  return new Workspace({
    ...overlayStore(saved.store, changes),
    files: () => (created.length > 0 ? [...new Set([...saved.files, ...created])] : saved.files),
  });
}
