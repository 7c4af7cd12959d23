import { groupBy } from '../core/collections.js';
import type { Finding } from '../core/finding.js';
import type { SourceFile } from '../core/source-file.js';
import { GIT_MODES } from '../workspace/git.js';
import { memoryWorkspace } from '../workspace/overlay.js';
import { isNotFound, type Api } from './api.js';
import { HeadView } from './head-view.js';
import { MOST_BLOB_REQUESTS, remoteBlobs, remoteTree, type Tree } from './remote-tree.js';

interface Change {
  readonly api: Api;
  readonly head: string;
  readonly pullNumber: number | undefined;
  readonly repositoryUrl: string;
}

/** Each file may take two requests. */
const MOST_FILES = MOST_BLOB_REQUESTS / 2;

/** Absent while the pull request has a conflict. */
async function testMerge({ api: { octokit, repository }, pullNumber }: Change): Promise<string | undefined> {
  if (pullNumber === undefined) return undefined;
  try {
    return (await octokit.rest.git.getRef({ ...repository, ref: `pull/${pullNumber}/merge` })).data.object.sha;
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}

/** Whether the file has the lines that the finding quotes, up to where they are masked or cut short. */
function hasQuotedLines(file: SourceFile, { excerpt }: Finding): boolean {
  return (excerpt?.lines ?? []).every((quoted, index) =>
    file.lineText((excerpt?.line ?? 0) + index).startsWith(quoted.replace(/(\*\*\*|…).*/s, '')),
  );
}

function objectAt(tree: Tree, path: string): string | undefined {
  const row = tree.get(path);
  return row?.mode === GIT_MODES.link || row?.mode === GIT_MODES.submodule ? undefined : row?.object;
}

/**
 * The view of a report's findings where nothing is checked out. A report does not say whether its line numbers are
 * the head's or the test merge's, so the lines that it quotes decide. If they fit neither, they get no line of the head.
 */
export async function remoteView(change: Change, findings: readonly Finding[]): Promise<HeadView> {
  const { api, head } = change;
  const byFile = groupBy(findings, ({ file }) => file);
  const related = findings.flatMap((finding) => finding.related.map(({ file }) => file));
  const paths = [...new Set([...byFile.keys(), ...related])].slice(0, MOST_FILES);
  const merge = await testMerge(change);
  const headTree = await remoteTree(api, head);
  const trees = [...(merge === undefined ? [] : [await remoteTree(api, merge)]), headTree];
  const objects = new Set(trees.flatMap((tree) => paths.flatMap((path) => objectAt(tree, path) ?? [])));
  const blobs = await remoteBlobs(api, [...objects]);
  const contentIn = (tree: Tree, path: string): Buffer | undefined => blobs.get(objectAt(tree, path) ?? '');

  const checked = new Map<string, Buffer | string>();
  const onHead = new Map<string, Buffer>();
  for (const path of paths) {
    const fitting = trees
      .flatMap((tree) => contentIn(tree, path) ?? [])
      .find((content) => {
        const file = memoryWorkspace({ file: content }).read('file');
        return !file || (byFile.get(path) ?? []).every((finding) => hasQuotedLines(file, finding));
      });
    const shown = contentIn(headTree, path);
    checked.set(path, fitting ?? '');
    if (fitting && shown) onHead.set(path, shown);
  }
  return new HeadView(
    { commit: merge ?? head, workspace: memoryWorkspace(Object.fromEntries(checked)) },
    { commit: head, workspace: memoryWorkspace(Object.fromEntries(onHead)) },
    change.repositoryUrl,
  );
}
