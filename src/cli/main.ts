import { run } from './commands.js';

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`cluster-preflight: the output cannot be written: ${error.message}\n`);
  process.exit(2);
});

process.exitCode = await run(process.argv.slice(2));
