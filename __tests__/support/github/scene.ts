import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect } from '@jest/globals';
import { git, Origin, writeFiles, type Changes } from './origin.js';
import { runAction, type Job } from './runner.js';
import { StandIn } from './stand-in.js';

export interface RunOptions extends Pick<Job, 'inputs' | 'env' | 'bundled' | 'ref'> {
  /** The commit to check out, in place of the event's own. */
  checkOut?: string;
  history?: boolean;
  into?: string;
  /** The one folder of a sparse checkout. */
  sparse?: string;
  /** Stands for the steps between the checkout and the action. */
  before?: (workspace: string) => void;
}

const cleanUps: (() => Promise<string[]>)[] = [];

afterEach(async () => {
  const violations = await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()));
  expect(violations.flat()).toEqual([]);
});

/** A repository with `files` on its main branch, GitHub around it, and ways to start the action. A request that GitHub would refuse fails the test. */
export async function scene(files: Changes) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'preflight-action-')));
  const origin = new Origin(scratch, files);
  const hub = await new StandIn(origin).start();
  const firstCommit = origin.tip('main');
  cleanUps.push(async () => {
    await hub.stop();
    rmSync(scratch, { recursive: true, force: true });
    return hub.violations;
  });

  function run(event: Pick<Job, 'eventName' | 'payload' | 'sha'>, options: RunOptions = {}) {
    const workspace = origin.checkOut(options.checkOut ?? event.sha, options);
    options.before?.(workspace);
    return runAction(hub, scratch, { ...options, ...event, workspace });
  }

  /** As on GitHub, the event's base stays where it was when the pull request was opened. */
  const pullPayload = () => ({
    pull_request: { number: 1, head: { sha: origin.tip('topic') }, base: { sha: firstCommit } },
  });

  return {
    origin,
    hub,
    run,
    pullPayload,
    /** Runs the action in a job that has checked out nothing but holds `files`. */
    withoutCheckout(event: Pick<Job, 'eventName' | 'payload' | 'sha'>, files: Changes, options: RunOptions = {}) {
      const workspace = mkdtempSync(join(scratch, 'workspace-'));
      writeFiles(workspace, files);
      options.before?.(workspace);
      return runAction(hub, scratch, { ...options, ...event, workspace });
    },
    /** The event that follows the pull request's own run. */
    workflowRun: (fields = {}) => ({
      eventName: 'workflow_run',
      sha: origin.tip('main'),
      payload: {
        workflow_run: {
          event: 'pull_request',
          head_sha: origin.tip('topic'),
          head_branch: 'topic',
          head_repository: { full_name: hub.headRepository },
          pull_requests: [],
          ...fields,
        },
      },
    }),
    /** Leaves git unable to fetch, as in a private repository without stored credentials. */
    withoutRemote: (workspace: string) => void git(workspace, 'remote', 'set-url', 'origin', join(scratch, 'gone')),
    /** Pushes `changes`, if any, to the pull request, and runs the action on its test merge. */
    pullRequest(changes?: Changes, options: RunOptions = {}) {
      if (changes) origin.push('topic', changes);
      return run({ eventName: 'pull_request', payload: pullPayload(), sha: origin.testMerge() }, options);
    },
    audit(options: RunOptions = {}, eventName = 'schedule') {
      return run({ eventName, payload: {}, sha: origin.tip('main') }, options);
    },
    /** Each review comment as `file:line`. */
    commented: () => hub.reviewComments.map(({ path, line }) => `${path}:${line}`),
    /** Each annotation of the latest check run as `level file:line`. */
    annotated: () =>
      hub.checkRuns.at(-1).annotations.map((note) => `${note.annotation_level} ${note.path}:${note.start_line}`),
    /** The file at the head of the pull request, once the comment's suggestion is committed. */
    withSuggestion({ path, line, start_line = line, body }) {
      const [, , replacement] = /^(`{3,})suggestion\n([^]*?)^\1$/m.exec(body)!;
      const lines = `${origin.git('show', `topic:${path}`)}\n`.split(/(?<=\n)/);
      return lines.toSpliced(start_line - 1, line - start_line + 1, replacement).join('');
    },
  };
}
