import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { departures } from './openapi.js';
import type { Origin } from './origin.js';
import { graphql, Refusal, ROUTES } from './routes.js';

export const TOKEN = 'stand-in-token';

/** An answer in place of the usual one, for the next requests that match. */
export interface Fault {
  /** Matched against `METHOD /path`, with the path from the repository on. */
  on: RegExp;
  /** 0 drops the connection. */
  status: number;
  message?: string;
  headers?: Record<string, string>;
  times?: number;
  /** The request takes effect all the same. */
  afterWrite?: boolean;
}

const MOST_REQUESTS = 1000;
const MOST_CREATIONS = 80;

const MATCHERS = Object.keys(ROUTES).map((key) => ({
  key,
  pattern: new RegExp(
    `^${key.replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${/_(id|number)$/.test(name) ? '\\d+' : '[^/]+'})`)}$`,
  ),
}));

/** GitHub on 127.0.0.1, for one repository and its pull request number 1. It refuses what GitHub refuses. */
export class StandIn {
  repository = 'acme/clusters';
  /** Where the pull request's branch is. */
  headRepository = 'acme/clusters';
  readonly otherPulls = [];
  login = 'github-actions[bot]';
  writable = new Set(['checks', 'pull-requests', 'issues']);
  denialStatus = 403;
  /** Serves the API under /api/v3 and /api/graphql, as GitHub Enterprise Server does. */
  enterprise = false;
  hasIssues = true;
  truncatesTrees = false;
  readonly withoutPatch = new Set<string>();
  readonly faults: Fault[] = [];

  readonly checkRuns = [];
  readonly reviews = [];
  readonly reviewComments = [];
  readonly issueComments = [];
  readonly issues = [];

  /** Those of the current run, as `METHOD /path`. */
  requests: string[] = [];
  /** Requests that GitHub would have refused, or that break its rules of conduct. */
  readonly violations: string[] = [];
  url = '';

  private lastId = 1;
  private busy = false;
  private readonly server = createServer(async (request, response) => {
    if (this.busy) this.violations.push('concurrent requests');
    this.busy = true;
    const { status, body, headers } = this.answer(request, await text(request));
    this.busy = false;
    if (status === 0) request.socket.destroy();
    else
      response
        .writeHead(status, { 'content-type': 'application/json', connection: 'close', ...headers })
        .end(JSON.stringify(body));
  });

  constructor(readonly origin: Origin) {}

  get apiUrl(): string {
    return this.url + (this.enterprise ? '/api/v3' : '');
  }

  get graphqlUrl(): string {
    return this.url + (this.enterprise ? '/api/graphql' : '/graphql');
  }

  get writes(): string[] {
    return this.requests.filter((request) => !request.startsWith('GET'));
  }

  async start(): Promise<this> {
    await new Promise<void>((resolve) => this.server.listen(0, '127.0.0.1', resolve));
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async stop(): Promise<void> {
    await new Promise((resolve) => this.server.close(resolve));
  }

  /** Stores a post, by default as written with the token. */
  add(list, fields) {
    const id = (this.lastId += 1);
    const item = { id, number: id, node_id: `node-${id}`, user: { login: this.login }, ...fields };
    list.push(item);
    return item;
  }

  private answer(request: IncomingMessage, payload: string) {
    const url = new URL(request.url!, this.url);
    const address = url.origin + url.pathname;
    const path =
      address === this.graphqlUrl
        ? '/graphql'
        : address.replace(this.apiUrl, '').replace(`/repos/${this.repository}`, '');
    const line = `${request.method} ${path}`;
    this.requests.push(line);

    const fault = this.faults.find(({ on, times = 1 }) => times > 0 && on.test(line));
    if (fault) fault.times = (fault.times ?? 1) - 1;
    const faulty = fault && { ...fault, body: { message: fault.message ?? 'Server Error' } };
    if (faulty && !fault.afterWrite) return faulty;
    try {
      if (request.headers.authorization !== `token ${TOKEN}`) throw new Refusal(401, 'Bad credentials');
      if (
        this.requests.length > MOST_REQUESTS ||
        this.requests.filter((made) => made.startsWith('POST')).length > MOST_CREATIONS
      )
        throw new Refusal(403, 'API rate limit exceeded', true);
      const body = payload === '' ? undefined : JSON.parse(payload);
      const result = address === this.graphqlUrl ? graphql(this, body) : this.rest(line, url, body);
      return faulty ?? { status: request.method === 'POST' && path !== '/graphql' ? 201 : 200, ...paged(result, url) };
    } catch (error) {
      if (!(error instanceof Refusal) || error.isViolation) this.violations.push(`${line}: ${error.message}`);
      return { status: error instanceof Refusal ? error.status : 500, body: { message: error.message }, headers: {} };
    }
  }

  private rest(line: string, url: URL, body: unknown): unknown {
    if (line === 'GET /user') {
      if (this.login.endsWith('[bot]')) throw new Refusal(403, 'Resource not accessible by integration');
      return { login: this.login };
    }
    const route = MATCHERS.find(({ pattern }) => pattern.test(line));
    if (!route || !url.href.startsWith(`${this.apiUrl}/repos/${this.repository}/`))
      throw new Refusal(404, 'Not Found', true);
    const [method, template] = route.key.split(' ');
    const wrong = departures(method, `/repos/{owner}/{repo}${template}`, url.searchParams, body);
    if (wrong.length > 0) throw new Refusal(422, wrong.join('; '));
    if (/^\w+ \/(pulls|issues)\/(?!1\b)\d+\//.test(line)) throw new Refusal(404, 'another pull request', true);
    const [permission, handle] = ROUTES[route.key];
    if (permission && !this.writable.has(permission))
      throw new Refusal(
        this.denialStatus,
        this.denialStatus === 404 ? 'Not Found' : 'Resource not accessible by integration',
      );
    return handle(this, { params: route.pattern.exec(line)!.groups, query: url.searchParams, body });
  }
}

function paged(result: unknown, url: URL) {
  if (!Array.isArray(result)) return { body: result, headers: {} };
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const headers = page * size < result.length ? { link: `<${next}>; rel="next"` } : {};
  return { body: result.slice((page - 1) * size, page * size), headers };
}
