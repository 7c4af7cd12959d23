import { getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { truncate } from '../report/plain.js';

type Octokit = ReturnType<typeof getOctokit>;
type Plugin = Parameters<typeof getOctokit>[2];

export interface Repository {
  readonly owner: string;
  readonly repo: string;
}

/** GitHub's API, for one repository. */
export interface Api {
  readonly octokit: Octokit;
  readonly repository: Repository;
  graphql<T>(query: string, variables?: Readonly<Record<string, unknown>>): Promise<T>;
}

export interface Connection {
  readonly token: string;
  readonly apiUrl: string;
  readonly graphqlUrl: string;
  readonly repository: Repository;
}

export const PAGE_SIZE = 100;
/** The most that a body may hold: GitHub counts 65,536 characters for some, and 65,535 for others. */
export const BODY_BYTES = 65_535;

/** For all rate limits of a run together. */
const MOST_SECONDS_WAITED = 120;
const REQUEST_TIMEOUT_MS = 30_000;
/** Time for a write that was answered with an error to show in listings. */
const SETTLE_MS = 2000;

/** Thrown for every request once waiting out a rate limit would take too long: GitHub bans clients that keep asking. */
class RateLimited extends Error {
  override readonly message = 'the rate limit of the API is used up';
}

interface HttpError extends Error {
  readonly status: number;
  readonly response?: { readonly headers: Readonly<Record<string, string | number | undefined>> };
}

export function isHttpError(error: unknown): error is HttpError {
  return error instanceof Error && 'status' in error && typeof error.status === 'number';
}

const LONGEST_REASON = 400;

/** What went wrong, in GitHub's own words where it gave any. */
export function reasonOf(error: unknown): string {
  const words = error instanceof Error ? error.message.replace(/ - https?:\S+$/, '') : String(error);
  const message = truncate(words, LONGEST_REASON);
  return isHttpError(error) && error.response ? `GitHub answered ${error.status} (${message})` : message;
}

function isRateLimit(error: HttpError): boolean {
  const { headers = {} } = error.response ?? {};
  const limited =
    'retry-after' in headers || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(error.message);
  return error.status === 429 || (error.status === 403 && limited);
}

export function isNotFound(error: unknown): boolean {
  return isHttpError(error) && error.status === 404;
}

/** Whether the token lacks a permission. A 403 in other words is an address allow list, a locked thread or the like. */
export function isDenial(error: unknown): boolean {
  return isNotFound(error) || (error instanceof Error && /not accessible by/i.test(error.message));
}

/** Whether an edit found its post, which someone may have deleted since it was listed. */
export async function reaches(edit: Promise<unknown>): Promise<boolean> {
  try {
    await edit;
    return true;
  } catch (error) {
    if (isNotFound(error)) return false;
    throw error;
  }
}

export function connect({ token, apiUrl, graphqlUrl, repository }: Connection): Api {
  let secondsLeft = MOST_SECONDS_WAITED;
  const mayWait = (seconds: number): boolean => (secondsLeft -= Math.max(seconds, 1)) >= 0;

  // Listed before the other plugins, so that it sees each attempt.
  const safeguards: Plugin = (octokit) => {
    octokit.hook.before('request', (options) => {
      if (secondsLeft < 0) throw new RateLimited();
      const appends = options.method === 'POST' || (options.method === 'PATCH' && options.url.includes('/check-runs/'));
      // A copy, because all requests share these settings.
      options.request = {
        ...options.request,
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
        ...(appends && { retries: 0 }),
      };
    });
    // The throttling plugin knows a secondary limit by these words alone, and not by its status or its headers.
    octokit.hook.error('request', (error) => {
      const isSecondary =
        isHttpError(error) && isRateLimit(error) && error.response?.headers['x-ratelimit-remaining'] !== '0';
      if (isSecondary && !/secondary rate/i.test(error.message)) error.message += ' (secondary rate limit)';
      throw error;
    });
  };
  const octokit = getOctokit(
    token,
    {
      baseUrl: apiUrl,
      userAgent: 'cluster-preflight',
      retry: { retries: 2, doNotRetry: [400, 401, 403, 404, 409, 410, 422, 429, 451] },
      throttle: { onRateLimit: mayWait, onSecondaryRateLimit: mayWait },
    },
    safeguards,
    retry,
    throttling,
  );
  return { octokit, repository, graphql: octokit.graphql.defaults({ url: graphqlUrl }) };
}

/**
 * Makes a write that must not be repeated. A 502 or a timeout can follow one that succeeded,
 * so `find` looks for it before the one further attempt.
 */
export async function createOnce<T>(create: () => Promise<T>, find: () => Promise<T | undefined>): Promise<T> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await create();
    } catch (error) {
      if (!isHttpError(error) || error.status < 500) throw error;
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      const found = await find();
      if (found !== undefined) return found;
      if (attempt > 1) throw error;
    }
  }
}
