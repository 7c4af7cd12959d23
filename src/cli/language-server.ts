import { parseArgs } from 'node:util';

export const help = `Serves an editor by the Language Server Protocol, on standard input and output.

Usage:
  cluster-preflight language-server

Options:
  --stdio                    Accepted, because editors pass it
  --clientProcessId ID       Exit when this process has ended

An editor starts it, and names the folders to check.`;

export async function run(args: string[]): Promise<number> {
  parseArgs({ args, options: { stdio: { type: 'boolean' }, clientProcessId: { type: 'string' } } });
  const { serve } = await import('../editor/server.js');
  serve(process.stdin, process.stdout);
  return 0;
}
