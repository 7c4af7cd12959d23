const PROGRESS_DELAY_MS = 1000;
const CLEAR_LINE = '\r\u001b[K';

export function wantsColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY && TERM !== 'dumb';
}

/** Runs `work`, and names its current stage on the terminal once it has taken a second. */
export async function withProgress<T>(work: (onProgress: (stage: string) => void) => Promise<T>): Promise<T> {
  const { stderr } = process;
  const isLate = (): boolean => stderr.isTTY && performance.now() > PROGRESS_DELAY_MS;
  try {
    return await work((stage) => {
      if (isLate()) stderr.write(`${CLEAR_LINE}${stage}…`);
    });
  } finally {
    if (isLate()) stderr.write(CLEAR_LINE);
  }
}
