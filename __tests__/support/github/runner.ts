import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { GIT_ENVIRONMENT } from './origin.js';
import { callSource } from './source-process.js';
import { TOKEN, type StandIn } from './stand-in.js';

const fromRoot = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const ACTION = parse(readFileSync(fromRoot('action.yml'), 'utf8'));
/** ACTION_BUNDLE points the tests at another build. */
const BUNDLE = resolve(process.env.ACTION_BUNDLE ?? fromRoot(ACTION.runs.main));

export interface Job {
  eventName: string;
  payload: object;
  sha: string;
  ref?: string;
  workspace: string;
  inputs?: Record<string, string>;
  env?: Record<string, string>;
  /** Starts the bundle as a process of its own, which is slower. */
  bundled?: boolean;
}

/** Every line that GitHub's runner would obey. */
export function commandsIn(log: string) {
  return log.split(/\r\n|\r|\n/).flatMap((line) => {
    const [, name, properties = '', message] =
      /^\s*::([\w-]+)(?: (.*?))?::(.*)$/.exec(line) ?? /##\[([\w-]+)( [^\]]*)?\](.*)/.exec(line) ?? [];
    if (!name) return [];
    const unescape = (escaped: string) => escaped.replace(/%(25|0A|0D|3A|2C)/g, decodeURIComponent);
    const pairs = properties
      .split(',')
      .filter(Boolean)
      .map((pair) => pair.split(/=(.*)/, 2).map(unescape));
    return [{ name, message: unescape(message), ...Object.fromEntries(pairs) }];
  });
}

async function spawnBundle(env: NodeJS.ProcessEnv) {
  const clock = new URL('fast-clock.mjs', import.meta.url).href;
  const child = spawn(process.execPath, ['--import', clock, BUNDLE], { cwd: env.GITHUB_WORKSPACE, env });
  const [log, errors, [exitCode]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { log, errors, exitCode };
}

/** Runs the action as a runner would, with nothing of this process's environment but PATH. */
export async function runAction(hub: StandIn, scratch: string, job: Job) {
  const temporary = mkdtempSync(join(scratch, 'run-'));
  const file = (name: string, content = '') => {
    writeFileSync(join(temporary, name), content);
    return join(temporary, name);
  };
  const read = (name: string) => readFileSync(join(temporary, name), 'utf8');
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? '']);
  const inputs = Object.entries({ ...Object.fromEntries(defaults), token: TOKEN, ...job.inputs });

  hub.requests = [];
  const start = Date.now();
  const { log, errors, exitCode } = await (job.bundled ? spawnBundle : callSource)({
    ...GIT_ENVIRONMENT,
    ...Object.fromEntries(inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    RUNNER_TEMP: temporary,
    GITHUB_ACTIONS: 'true',
    GITHUB_API_URL: hub.apiUrl,
    GITHUB_GRAPHQL_URL: hub.graphqlUrl,
    GITHUB_SERVER_URL: hub.url,
    GITHUB_REPOSITORY: 'acme/clusters',
    GITHUB_RUN_ID: '77',
    GITHUB_EVENT_NAME: job.eventName,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify({ repository: { default_branch: 'main' }, ...job.payload })),
    GITHUB_SHA: job.sha,
    GITHUB_REF: job.ref ?? 'refs/heads/main',
    GITHUB_WORKSPACE: job.workspace,
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
    CLUSTER_PREFLIGHT_TODAY: '2019-01-01',
    ...job.env,
  });

  const summary = read('summary');
  if (errors !== '') hub.violations.push(`standard error: ${errors}`);
  if (Buffer.byteLength(summary) > 2 ** 20) hub.violations.push('the job summary is larger than 1 MiB');
  if (log.includes('has a bug')) hub.violations.push(log);
  const outputs = Object.fromEntries(
    [...read('output').matchAll(/^(.+)<<(.+)\n(.*)\n\2$/gm)].map(([, name, , value]) => [name, value]),
  );
  const commands = commandsIn(log);
  return {
    exitCode,
    log,
    summary,
    outputs,
    commands,
    /** The commands that point at a file, as `severity file:line`. */
    annotations: commands.filter((command) => command.file).map(({ name, file, line }) => `${name} ${file}:${line}`),
    report: outputs.report && JSON.parse(readFileSync(outputs.report, 'utf8')),
    /** How long the run would have taken with its pauses. */
    seconds: (Date.now() - start) / 1000,
    workspace: job.workspace,
  };
}
