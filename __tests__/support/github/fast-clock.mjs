// Loaded before the action: its long pauses pass at once, and the clock jumps ahead by as much.

// Just above the tick that drives the HTTP client's own timeouts, which must keep real time.
const SHORTEST_SKIPPED_MS = 500;

const { setTimeout: realTimeout } = globalThis;
const realNow = Date.now;
let skipped = 0;

Date.now = () => realNow() + skipped;
globalThis.setTimeout = (callback, delay, ...args) => {
  if (!(delay >= SHORTEST_SKIPPED_MS)) return realTimeout(callback, delay, ...args);
  const due = Date.now() + delay;
  const timer = realTimeout(callback, delay, ...args);
  // A timer that does not keep the process alive is housekeeping, and no pause.
  setImmediate(() => {
    if (!timer.hasRef() || timer._destroyed) return;
    clearTimeout(timer);
    skipped += Math.max(due - Date.now(), 0);
    callback(...args);
  });
  return timer;
};
