import { memoize } from '../core/collections.js';
import type { Api } from './api.js';
import { markerOf, type Marker } from './marker.js';

interface Post {
  readonly body?: string | null;
  readonly user: { readonly login: string } | null;
}

/** The author of whatever is written with a workflow's own token. */
const WORKFLOW_LOGIN = 'github-actions[bot]';

/** Whom the token speaks as. REST answers for a person only, and GraphQL for an app too. */
const loginOf = memoize(async (api: Api): Promise<string | undefined> => {
  try {
    return (await api.octokit.rest.users.getAuthenticated()).data.login;
  } catch {
    const answer = await api
      .graphql<{ viewer: { login: string } }>('query { viewer { login } }')
      .catch(() => undefined);
    return answer?.viewer.login.replace(/(\[bot\])?$/, '[bot]');
  }
});

/** The posts that a job of this name wrote. Anyone can paste a marker, so the author must match too. */
export async function ownPosts<T extends Post>(
  api: Api,
  posts: readonly T[],
  { kind, name }: Marker,
): Promise<(T & { readonly marker: Marker })[]> {
  const candidates = posts.flatMap((post) => {
    const marker = markerOf(post.body);
    return marker?.kind === kind && marker.name === name ? [{ ...post, marker }] : [];
  });
  const hasOtherAuthors = candidates.some(({ user }) => user?.login !== WORKFLOW_LOGIN);
  const login = hasOtherAuthors ? await loginOf(api) : undefined;
  return candidates.filter(({ user }) => user && (user.login === WORKFLOW_LOGIN || user.login === login));
}
