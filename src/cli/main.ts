import { run } from './commands.js';

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`cluster-preflight: the output cannot be written: ${error.message}\n`);
  process.exit(2);
});

// A top-level await would have ncc wrap the whole bundle in a function, which Node then parses twice.
void run(process.argv.slice(2)).then((code) => (process.exitCode = code));
