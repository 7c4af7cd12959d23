import { UsageError } from '../core/usage-error.js';
import { VERSION } from '../engine/version.js';
import * as check from './check.js';
import * as explain from './explain.js';
import * as fleetReport from './fleet-report.js';
import * as init from './init.js';
import * as inventory from './inventory.js';
import * as languageServer from './language-server.js';
import * as planUpgrade from './plan-upgrade.js';
import * as rules from './rules.js';

interface Command {
  readonly help: string;
  /** Resolves to the exit code. */
  run(args: string[]): Promise<number> | number;
}

const COMMANDS: Readonly<Record<string, Command>> = {
  check,
  explain,
  'fleet-report': fleetReport,
  init,
  inventory,
  'language-server': languageServer,
  'plan-upgrade': planUpgrade,
  rules,
};

/** Runs a command line, and gives its exit code: 2 where the job could not be done. */
export async function run(args: string[]): Promise<number> {
  const [first = '', ...rest] = args;
  const named = Object.hasOwn(COMMANDS, first) ? COMMANDS[first] : undefined;
  const command = named ?? check;
  if (args.includes('--help') || args.includes('-h')) return print(command.help);
  if (args.includes('--version')) return print(VERSION);
  try {
    return await command.run(named ? rest : args);
  } catch (error) {
    process.stderr.write(`cluster-preflight: ${describe(error)}\n`);
    return 2;
  }
}

function print(text: string): number {
  process.stdout.write(`${text.trimEnd()}\n`);
  return 0;
}

function describe(error: unknown): string {
  if (error instanceof UsageError) return error.message;
  if (!(error instanceof Error)) return String(error);
  if ('code' in error && String(error.code).startsWith('ERR_PARSE_ARGS'))
    return `${error.message.split(/\.(?:\s|$)/)[0] ?? ''}. See --help.`;
  const detail = process.env.CLUSTER_PREFLIGHT_DEBUG ? error.stack : error.message;
  return `internal error: ${detail ?? ''}\nThis is a bug in cluster-preflight. CLUSTER_PREFLIGHT_DEBUG=1 shows where.`;
}
