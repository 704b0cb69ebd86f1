// Counters are globals, which only their own thread can read, and a thread that is killed gets no last word. So whoever
// is about to end one first asks it to save. A thread is named PID-ID, and has these files:
//
//   THREAD.live       it has an instance, and has not been seen to end
//   THREAD.request    someone waits for it to save
//   THREAD.saved      it has saved at its exit or on request
//   THREAD-N.counts   its Nth instance's counters that are not zero: pairs of a position and a value, as doubles
import type Session = require("./session.cjs");

/** A thread that is blocked in a system call cannot answer. */
const PATIENCE_MILLISECONDS = 5000;

const kill = process.kill.bind(process);
const { wait } = Atomics;

function isAlive(pid: number): boolean {
  try {
    return kill(pid, 0);
  } catch {
    return false;
  }
}

/** Has the threads that `wanted` picks save, and waits until they have. `serve` answers for the calling thread. */
function requestSaves(session: Session, wanted: (pid: number, id: number) => boolean, serve?: () => void): void {
  const live = session.list().flatMap((name) => {
    const [pid, id] = /^(\d+)-(\d+)\.live$/.exec(name)?.slice(1).map(Number) ?? [];
    return pid !== undefined && wanted(pid, id) && isAlive(pid) ? [{ pid, thread: `${pid}-${id}` }] : [];
  });
  // Each main thread is asked last, and then interrupts those of its workers that have a request.
  const asked = new Set([...live.map(({ thread }) => thread), ...live.map(({ pid }) => `${pid}-0`)]);
  for (const thread of [...asked].sort((a, b) => Number(a.endsWith("-0")) - Number(b.endsWith("-0")))) {
    session.write(`${thread}.request`);
  }
  serve?.();
  const isAwaited = ({ pid, thread }: (typeof live)[number]): boolean =>
    session.has(`${thread}.request`) && session.has(`${thread}.live`) && isAlive(pid);
  const cell = new Int32Array(new SharedArrayBuffer(4));
  for (let waited = 0; waited < PATIENCE_MILLISECONDS && live.some(isAwaited); waited += 5) wait(cell, 0, 0, 5);
}

export = requestSaves;
