// The shapes of vector operators: each function here makes a kernel out of what happens to one lane.
import {
  copySlot,
  i32,
  int8s,
  int16s,
  type Kernel,
  scratch,
  setBool,
  setI32,
  setWords,
  uint8s,
  uint16s,
  uint32s,
  words,
} from "../registers.js";
import { clamp } from "./arithmetic.js";

/** A way to see the stack as integers. Storing into it wraps. */
export interface Lanes {
  readonly view: Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array;
  readonly perWord: number;
  readonly min: number;
  readonly max: number;
}

export const s8: Lanes = { view: int8s, perWord: 4, min: -0x80, max: 0x7f };
export const u8: Lanes = { view: uint8s, perWord: 4, min: 0, max: 0xff };
export const s16: Lanes = { view: int16s, perWord: 2, min: -0x8000, max: 0x7fff };
export const u16: Lanes = { view: uint16s, perWord: 2, min: 0, max: 0xffff };
export const s32: Lanes = { view: words, perWord: 1, min: -0x80000000, max: 0x7fffffff };
export const u32: Lanes = { view: uint32s, perWord: 1, min: 0, max: 0xffffffff };

type Half = "low" | "high";
type Combine = (x: number, y: number) => number;

export function saturate({ min, max }: Lanes, value: number): number {
  return clamp(value, min, max);
}

export function map({ view, perWord }: Lanes, compute: (x: number, y: number, z: number) => number): Kernel {
  return (d, a, b, c) => {
    for (let lane = 0; lane < 4 * perWord; lane++) {
      view[d * perWord + lane] = compute(view[a * perWord + lane], view[b * perWord + lane], view[c * perWord + lane]);
    }
  };
}

export function shift({ view, perWord }: Lanes, compute: Combine): Kernel {
  return (d, a, b) => {
    const count = i32(b) & (32 / perWord - 1);
    for (let lane = 0; lane < 4 * perWord; lane++) view[d * perWord + lane] = compute(view[a * perWord + lane], count);
  };
}

export function narrow(to: Lanes, from: Lanes): Kernel {
  const half = 4 * from.perWord;
  return (d, a, b) => {
    for (let lane = 0; lane < half; lane++) {
      to.view[d * to.perWord + lane] = saturate(to, from.view[a * from.perWord + lane]);
      to.view[d * to.perWord + half + lane] = saturate(to, from.view[b * from.perWord + lane]);
    }
  };
}

export function widen(to: Lanes, { view, perWord }: Lanes, half: Half, compute: Combine): Kernel {
  const count = 4 * to.perWord;
  const first = half === "low" ? 0 : count;
  return (d, a, b) => {
    for (let lane = 0; lane < count; lane++) {
      to.view[d * to.perWord + lane] = compute(view[a * perWord + first + lane], view[b * perWord + first + lane]);
    }
  };
}

export function addPairs(to: Lanes, { view, perWord }: Lanes, compute: Combine): Kernel {
  return (d, a, b) => {
    for (let lane = 0; lane < 4 * to.perWord; lane++) {
      const x = a * perWord + 2 * lane;
      const y = b * perWord + 2 * lane;
      to.view[d * to.perWord + lane] = compute(view[x], view[y]) + compute(view[x + 1], view[y + 1]);
    }
  };
}

/** Applies a scalar operator to each lane of one or two words. */
export function each(laneWords: number, kernel: Kernel): Kernel {
  return (d, a, b, c) => {
    for (let at = 0; at < 4; at += laneWords) kernel(d + at, a + at, b + at, c + at);
  };
}

export function compare(laneWords: number, test: Kernel): Kernel {
  return each(laneWords, (d, a, b, c) => {
    test(scratch, a, b, c);
    for (let word = 0; word < laneWords; word++) setI32(d + word, -i32(scratch));
  });
}

/** Takes the bits of the second operand's lane where the test holds, and of the first's elsewhere. */
export function secondIf(laneWords: number, test: Kernel): Kernel {
  return each(laneWords, (d, a, b, c) => {
    test(scratch, a, b, c);
    for (let word = 0; word < laneWords; word++) setI32(d + word, i32((i32(scratch) ? b : a) + word));
  });
}

export function shift64(kernel: Kernel): Kernel {
  return (d, a, b, c) => {
    kernel(d, a, b, c);
    kernel(d + 2, a + 2, b, c);
  };
}

export function widen64(half: Half, kernel: Kernel): Kernel {
  const first = half === "low" ? 0 : 2;
  return (d, a, b, c) => {
    kernel(d, a + first, b + first, c);
    kernel(d + 2, a + first + 1, b + first + 1, c);
  };
}

export function narrow64(kernel: Kernel): Kernel {
  return (d, a, b, c) => {
    kernel(d, a, b, c);
    kernel(d + 1, a + 2, b, c);
    setWords(d + 2, 0, 0);
  };
}

export function splat(laneBytes: number): Kernel {
  return (d, a) => {
    for (let byte = 0; byte < 16; byte++) uint8s[4 * d + byte] = uint8s[4 * a + (byte % laneBytes)];
  };
}

export function allTrue(laneBytes: number): Kernel {
  return (d, a) => {
    let nonzeroLanes = 0;
    for (let byte = 0; byte < 16; byte++) if (uint8s[4 * a + byte] !== 0) nonzeroLanes |= 1 << (byte / laneBytes);
    setBool(d, nonzeroLanes === (1 << (16 / laneBytes)) - 1);
  };
}

export function bitmask(laneBytes: number): Kernel {
  return (d, a) => {
    let mask = 0;
    for (let lane = 0; lane < 16 / laneBytes; lane++) mask |= (uint8s[4 * a + (lane + 1) * laneBytes - 1] >> 7) << lane;
    setI32(d, mask);
  };
}

export function swizzle(d: number, a: number, b: number): void {
  for (let lane = 0; lane < 16; lane++) {
    const index = uint8s[4 * b + lane];
    uint8s[4 * d + lane] = index < 16 ? uint8s[4 * a + index] : 0;
  }
}

export function shuffle(lanes: readonly number[]): Kernel {
  return (d, a, b) => {
    for (let lane = 0; lane < 16; lane++)
      uint8s[4 * d + lane] = uint8s[4 * (lanes[lane] < 16 ? a : b) + (lanes[lane] & 15)];
  };
}

export function extractLane({ view, perWord }: Lanes, lane: number): Kernel {
  return (d, a) => setI32(d, view[a * perWord + lane]);
}

/** Copies the bytes of one lane into the low bytes of the result. */
export function extractBytes(laneBytes: number, lane: number): Kernel {
  return (d, a) => {
    for (let byte = 0; byte < laneBytes; byte++) uint8s[4 * d + byte] = uint8s[4 * a + lane * laneBytes + byte];
  };
}

export function replaceLane(laneBytes: number, lane: number): Kernel {
  return (d, a, b) => {
    copySlot(d, a);
    for (let byte = 0; byte < laneBytes; byte++) uint8s[4 * d + lane * laneBytes + byte] = uint8s[4 * b + byte];
  };
}
