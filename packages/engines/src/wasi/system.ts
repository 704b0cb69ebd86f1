// Time and randomness: all that can differ between two runs of a program on the same input.
import { createCipheriv, randomBytes } from "node:crypto";
import { Errno, errno } from "./abi.js";

export interface System {
  /** In nanoseconds, as are all times. */
  now(clock: number): bigint;
  readonly resolution: bigint;
  sleep(duration: bigint): void;
  random(length: number): Uint8Array;
}

export const wallClock = 0;

export function checkClock(clock: number): number {
  if (clock > 3) throw new Errno(errno.inval);
  return clock;
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

export const realSystem: System = {
  now(clock): bigint {
    if (clock === wallClock) return BigInt(Math.round((performance.timeOrigin + performance.now()) * 1000)) * 1000n;
    if (clock === 1) return process.hrtime.bigint();
    const { user, system } = process.cpuUsage();
    return BigInt(user + system) * 1000n;
  },
  resolution: 1000n,
  sleep: (duration) => sleep(Number(duration) / 1e6),
  random: (length) => randomBytes(length),
};

/** Time moves a step at each reading, so that a program which waits for it ends, and sleeping takes no real time. */
export function repeatableSystem(): System {
  const step = 100_000n;
  const epoch = BigInt(Date.UTC(2020, 0, 1)) * 1_000_000n;
  const stream = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16));
  let elapsed = 0n;
  return {
    now(clock): bigint {
      elapsed += step;
      return clock === wallClock ? epoch + elapsed : elapsed;
    },
    resolution: step,
    sleep(duration): void {
      elapsed += duration;
    },
    random: (length) => stream.update(Buffer.alloc(length)),
  };
}
