// Loads, stores and atomics. Types do not matter here: a load zero-extends bytes into a slot, and a store takes its low ones.
import type { MemoryAccess, Operator, OperatorName } from "@reknit/ir-core";
import { copySlot, i32, i64, type Kernel, scratch, setI32, setWords, uint8s, unsigned } from "../registers.js";
import type { MemoryInstance, ModuleInstance } from "../state.js";
import { runOutOfFuel, trap } from "../stop.js";
import { type Case, given } from "./case.js";
import { extractBytes, replaceLane } from "./lanes.js";
import { scalar } from "./scalar.js";
import { vector } from "./vector.js";

/** What one instruction does to a memory, given the position of its address operand. */
class PreparedAccess {
  readonly memory: MemoryInstance;
  readonly size: number;
  readonly lane: number;
  readonly #offset: number;
  readonly #offsetLow: number;
  readonly #is64: boolean;
  readonly #alignMask: number;

  constructor(imm: MemoryAccess, instance: ModuleInstance, op: Operator) {
    this.memory = instance.memories[imm.memory.index];
    this.size = op.accessBytes;
    this.lane = imm.lane ?? 0;
    this.#offset = Number(imm.offset);
    this.#offsetLow = Number(imm.offset & 15n);
    this.#is64 = imm.memory.addressType === "i64";
    this.#alignMask = op.atomic ? op.accessBytes - 1 : 0;
  }

  /** Like wasmtime, this finds a misaligned atomic before it finds one out of bounds. */
  locate(address: number): number {
    if (((i32(address) + this.#offsetLow) & this.#alignMask) !== 0) trap("unaligned-atomic");
    const start = unsigned(address, this.#is64) + this.#offset;
    return start + this.size <= this.memory.byteLength ? start : trap("memory-out-of-bounds");
  }

  load(to: number, address: number): void {
    const start = this.locate(address);
    const { size } = this;
    const { view } = this.memory;
    if (size === 4) setWords(to, view.getInt32(start, true), 0);
    else if (size === 1) setWords(to, view.getUint8(start), 0);
    else if (size === 2) setWords(to, view.getUint16(start, true), 0);
    else for (let at = 0; at < size; at += 4) setI32(to + (at >> 2), view.getInt32(start + at, true));
  }

  store(address: number, from: number): void {
    const start = this.locate(address);
    const { size } = this;
    const { view } = this.memory;
    if (size === 4) view.setInt32(start, i32(from), true);
    else if (size === 1) view.setInt8(start, i32(from));
    else if (size === 2) view.setInt16(start, i32(from), true);
    else for (let at = 0; at < size; at += 4) view.setInt32(start + at, i32(from + (at >> 2)), true);
  }

  /** Whether two slots agree in the bytes that this access covers. */
  equal(a: number, b: number): boolean {
    for (let byte = 0; byte < this.size; byte++) if (uint8s[4 * a + byte] !== uint8s[4 * b + byte]) return false;
    return true;
  }
}

function accessing(make: (access: PreparedAccess) => Kernel): Case {
  return given("access", (imm, instance, op) => make(new PreparedAccess(imm, instance, op)));
}

const load = accessing((access) => (d, a) => access.load(d, a));
const store = accessing((access) => (_, a, b) => access.store(a, b));

function loadThen(convert: Kernel): Case {
  return accessing((access) => (d, a) => {
    access.load(scratch, a);
    convert(d, scratch, scratch, scratch);
  });
}

const loadZero = accessing((access) => (d, a) => {
  access.load(d, a);
  setWords(d + 2, 0, 0);
});

const loadLane = accessing((access) => {
  const replace = replaceLane(access.size, access.lane);
  return (d, a, b, c) => {
    access.load(scratch, a);
    replace(d, b, scratch, c);
  };
});

const storeLane = accessing((access) => {
  const extract = extractBytes(access.size, access.lane);
  return (_, a, b, c) => {
    extract(scratch, b, b, c);
    access.store(a, scratch);
  };
});

/** The low bytes of a 64-bit result are right for every narrower width too. */
function modify(combine: Kernel): Case {
  return accessing((access) => (d, a, b, c) => {
    access.load(d, a);
    combine(scratch, d, b, c);
    access.store(a, scratch);
  });
}

const compareExchange = accessing((access) => (d, a, b, c) => {
  access.load(d, a);
  if (access.equal(d, b)) access.store(a, c);
});

/** For these alone, wasmtime finds an address that overflows its type before it finds a misaligned one. */
function waiting(make: (access: PreparedAccess) => Kernel): Case {
  return given("access", (imm, instance, op) => {
    const kernel = make(new PreparedAccess(imm, instance, op));
    const bits = imm.memory.addressType === "i64" ? 64 : 32;
    return (d, a, b, c) => {
      if ((BigInt.asUintN(bits, i64(a)) + imm.offset) >> BigInt(bits) !== 0n) trap("memory-out-of-bounds");
      kernel(d, a, b, c);
    };
  });
}

// There is one thread: nobody is ever waiting, a wait with a timeout times out, and one without never ends.
const notify = waiting((access) => (d, a) => {
  access.locate(a);
  setI32(d, 0);
});

const wait = waiting((access) => (d, a, b, c) => {
  const [notEqual, timedOut] = [1, 2];
  access.load(scratch, a);
  if (!access.memory.shared) trap("wait-on-unshared");
  if (!access.equal(scratch, b)) setI32(d, notEqual);
  else setI32(d, i64(c) < 0n ? runOutOfFuel() : timedOut);
});

type Family<Name extends string> =
  | `${"i32" | "i64"}.atomic.rmw.${Name}`
  | `${"i32" | "i64"}.atomic.rmw${8 | 16}.${Name}_u`
  | `i64.atomic.rmw32.${Name}_u`;

/** The seven widths of one read-modify-write operator. */
function family<Name extends string>(name: Name, meaning: Case): Record<Family<Name>, Case> {
  const whole = ["i32", "i64"].map((type) => `${type}.atomic.rmw.${name}`);
  const narrow = ["i32.atomic.rmw8", "i32.atomic.rmw16", "i64.atomic.rmw8", "i64.atomic.rmw16", "i64.atomic.rmw32"];
  const names = [...whole, ...narrow.map((prefix) => `${prefix}.${name}_u`)];
  return Object.fromEntries(names.map((each) => [each, meaning])) as Record<Family<Name>, Case>;
}

export const access = {
  "i32.load": load,
  "i64.load": load,
  "f32.load": load,
  "f64.load": load,
  "v128.load": load,
  "i32.load8_s": loadThen(scalar["i32.extend8_s"]),
  "i32.load8_u": load,
  "i32.load16_s": loadThen(scalar["i32.extend16_s"]),
  "i32.load16_u": load,
  "i64.load8_s": loadThen(scalar["i64.extend8_s"]),
  "i64.load8_u": load,
  "i64.load16_s": loadThen(scalar["i64.extend16_s"]),
  "i64.load16_u": load,
  "i64.load32_s": loadThen(scalar["i64.extend32_s"]),
  "i64.load32_u": load,
  "i32.store": store,
  "i64.store": store,
  "f32.store": store,
  "f64.store": store,
  "v128.store": store,
  "i32.store8": store,
  "i32.store16": store,
  "i64.store8": store,
  "i64.store16": store,
  "i64.store32": store,

  "v128.load8x8_s": loadThen(vector["i16x8.extend_low_i8x16_s"]),
  "v128.load8x8_u": loadThen(vector["i16x8.extend_low_i8x16_u"]),
  "v128.load16x4_s": loadThen(vector["i32x4.extend_low_i16x8_s"]),
  "v128.load16x4_u": loadThen(vector["i32x4.extend_low_i16x8_u"]),
  "v128.load32x2_s": loadThen(vector["i64x2.extend_low_i32x4_s"]),
  "v128.load32x2_u": loadThen(vector["i64x2.extend_low_i32x4_u"]),
  "v128.load8_splat": loadThen(vector["i8x16.splat"]),
  "v128.load16_splat": loadThen(vector["i16x8.splat"]),
  "v128.load32_splat": loadThen(vector["i32x4.splat"]),
  "v128.load64_splat": loadThen(vector["i64x2.splat"]),
  "v128.load32_zero": loadZero,
  "v128.load64_zero": loadZero,
  "v128.load8_lane": loadLane,
  "v128.load16_lane": loadLane,
  "v128.load32_lane": loadLane,
  "v128.load64_lane": loadLane,
  "v128.store8_lane": storeLane,
  "v128.store16_lane": storeLane,
  "v128.store32_lane": storeLane,
  "v128.store64_lane": storeLane,

  "i32.atomic.load": load,
  "i64.atomic.load": load,
  "i32.atomic.load8_u": load,
  "i32.atomic.load16_u": load,
  "i64.atomic.load8_u": load,
  "i64.atomic.load16_u": load,
  "i64.atomic.load32_u": load,
  "i32.atomic.store": store,
  "i64.atomic.store": store,
  "i32.atomic.store8": store,
  "i32.atomic.store16": store,
  "i64.atomic.store8": store,
  "i64.atomic.store16": store,
  "i64.atomic.store32": store,
  "memory.atomic.notify": notify,
  "memory.atomic.wait32": wait,
  "memory.atomic.wait64": wait,
  "atomic.fence": () => () => {},
  ...family("add", modify(scalar["i64.add"])),
  ...family("sub", modify(scalar["i64.sub"])),
  ...family("and", modify(scalar["i64.and"])),
  ...family("or", modify(scalar["i64.or"])),
  ...family("xor", modify(scalar["i64.xor"])),
  ...family(
    "xchg",
    modify((d, _, b) => copySlot(d, b)),
  ),
  ...family("cmpxchg", compareExchange),
} satisfies Partial<Record<OperatorName, Case>>;
