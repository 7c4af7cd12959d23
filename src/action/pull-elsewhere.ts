import { UsageError } from '../core/usage-error.js';
import type { Api } from '../github/api.js';
import { pullFrom, pullNumbered } from '../github/find-pull.js';
import type { Event } from './event.js';
import type { Troubles } from './troubles.js';

/** The event with the pull request that it only hints at. That comes from GitHub alone, never from a file. */
export async function withPullRequest(event: Event, api: Api | undefined, troubles: Troubles): Promise<Event> {
  const hint = event.pullElsewhere;
  if (!hint) return event;
  const pull = await troubles.attempt('find the pull request', () => {
    if (!api) throw new Error('there is no token');
    return 'number' in hint ? pullNumbered(api, hint.number) : pullFrom(api, hint);
  });
  const head = event.head ?? pull?.head.sha;
  if (head === undefined) throw new UsageError('The pull request that this comment is on cannot be read.');
  return { ...event, head, pullNumber: pull?.number, base: pull && { kind: 'pull-request', commit: pull.base.sha } };
}
