import { createOnce, PAGE_SIZE, reaches } from './api.js';
import { marked, type Marker } from './marker.js';
import { ownPosts } from './ownership.js';
import type { PullRequest } from './pull-request.js';

/** Keeps one comment current. It is first written only if `worthAComment`; after that it is only ever edited. */
export async function keepSummaryComment(
  { api, number }: PullRequest,
  { name, text, worthAComment }: { name: string; text: string; worthAComment: boolean },
): Promise<void> {
  const { issues } = api.octokit.rest;
  const address = { ...api.repository, issue_number: number };
  const marker: Marker = { kind: 'summary', name };
  const body = marked(marker, text);
  const find = async (): Promise<{ id: number; body?: string } | undefined> => {
    const all = await api.octokit.paginate(issues.listComments, { ...address, per_page: PAGE_SIZE });
    return (await ownPosts(api, all, marker))[0];
  };

  const existing = await find();
  if (existing?.body?.trim() === body.trim()) return;
  if (existing && (await reaches(issues.updateComment({ ...api.repository, comment_id: existing.id, body })))) return;
  if (worthAComment) await createOnce<unknown>(() => issues.createComment({ ...address, body }), find);
}
