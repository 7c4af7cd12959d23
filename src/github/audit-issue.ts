import { truncate } from '../report/plain.js';
import { createOnce, PAGE_SIZE, type Api } from './api.js';
import { marked, type Marker } from './marker.js';
import { ownPosts } from './ownership.js';

export interface Audit {
  readonly name: string;
  readonly title: string;
  readonly text: string;
  readonly clean: boolean;
}

interface Issue {
  readonly number: number;
  readonly title: string;
  readonly state: string;
  readonly body?: string | null;
}

const TITLE_BYTES = 255;
/** An issue that closed too long ago to be among these gives way to a new one. */
const MOST_PAGES = { open: Infinity, closed: 3 };

async function findIssue(api: Api, marker: Marker, state: 'open' | 'closed'): Promise<Issue | undefined> {
  const { octokit, repository } = api;
  const query = { ...repository, state, sort: 'updated', per_page: PAGE_SIZE } as const;
  let pages = 0;
  for await (const { data } of octokit.paginate.iterator(octokit.rest.issues.listForRepo, query)) {
    const [issue] = await ownPosts(
      api,
      data.filter(({ pull_request }) => !pull_request),
      marker,
    );
    if (issue || (pages += 1) >= MOST_PAGES[state]) return issue;
  }
  return undefined;
}

/** Keeps one tracking issue: open and current while there are findings, closed when there are none. */
export async function keepAuditIssue(api: Api, { name, title, text, clean }: Audit): Promise<void> {
  const { issues } = api.octokit.rest;
  const marker: Marker = { kind: 'audit', name };
  const content = { ...api.repository, title: truncate(title, TITLE_BYTES), body: marked(marker, text) };
  const findOpen = (): Promise<Issue | undefined> => findIssue(api, marker, 'open');

  const issue = (await findOpen()) ?? (clean ? undefined : await findIssue(api, marker, 'closed'));
  if (!issue) {
    if (!clean) await createOnce<unknown>(() => issues.create(content), findOpen);
    return;
  }
  const state = clean ? ({ state: 'closed', state_reason: 'completed' } as const) : ({ state: 'open' } as const);
  if (issue.state !== state.state || issue.title !== content.title || issue.body?.trim() !== content.body.trim())
    await issues.update({ ...content, ...state, issue_number: issue.number });
}
