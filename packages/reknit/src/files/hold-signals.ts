export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

let holds = 0;

/**
 * Runs `work` to its end even if a signal comes, so that it can remove its temporary files. The signal takes effect
 * when the event loop next turns, so the caller must not go on to a long stretch of synchronous work.
 */
export function holdingSignals(work: () => void): void {
  if (holds++ === 0) for (const signal of SIGNALS) process.on(signal, raise);
  try {
    work();
  } finally {
    // Node polls for signals between two turns, and drops one that has lost its listener by then.
    setImmediate(() => setImmediate(release));
  }
}

function release(): void {
  if (--holds === 0) for (const signal of SIGNALS) process.off(signal, raise);
}

function raise(signal: NodeJS.Signals): void {
  // A command that listens too has its own way to stop.
  if (process.listenerCount(signal) > 1) return;
  process.off(signal, raise);
  process.kill(process.pid, signal);
}
