import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { scene } from '../support/github/scene.js';
import { runs } from '../support/properties.js';
import { SECRET_MARK, secretLines } from '../support/secrets.js';

const SITES = 12;

/** Each site has an error with a fix right below the planted lines, unless those are an error themselves. */
const sites = (planted: readonly string[]) =>
  Object.fromEntries(
    planted.flatMap((lines, index) => [
      [`site${index}/hosts.ini`, '[web]\nweb1\n'],
      [`site${index}/group_vars/web.yml`, `ansible_user: deploy\n${lines && `${lines}\nansible_prot: 22\n`}`],
    ]),
  );

test('random text under a random name is in nothing that the action posts or logs', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(secretLines, { minLength: SITES, maxLength: SITES }), async (random) => {
      // One site is always readable, so that there is a plan to post.
      const planted = [...random, 'retries: 3'];
      const { hub, origin, pullRequest, audit } = await scene(sites(planted.map(() => '')));
      const onPullRequest = await pullRequest(sites(planted));
      origin.push('main', sites(planted));
      const onSchedule = await audit({ inputs: { 'audit-issue': 'true' } });
      const posts = [hub.reviews, hub.reviewComments, hub.issueComments, hub.checkRuns, hub.issues];
      for (const post of posts) expect(post).not.toEqual([]);
      expect(JSON.stringify([posts, onPullRequest, onSchedule])).not.toMatch(SECRET_MARK);
    }),
    { ...runs(2), endOnFailure: true },
  );
});
