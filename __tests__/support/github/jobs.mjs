// Runs the action once for each environment that it is sent, and answers with what the action printed.
import './fast-clock.mjs';

const { runAction, context, summary } = await import(process.argv[2]);

process.on('message', async (env) => {
  const written = { stdout: '', stderr: '' };
  for (const stream of Object.keys(written)) process[stream].write = (chunk) => !!(written[stream] += chunk);
  process.env = env;
  // The toolkit reads these two from the environment once.
  Object.assign(context, new context.constructor());
  summary._filePath = undefined;
  const exitCode = await runAction();
  for (const stream of Object.keys(written)) delete process[stream].write;
  process.send({ log: written.stdout, errors: written.stderr, exitCode, now: Date.now() });
});
