// What another thread could see of a shared memory, or do to it. Both runs report each access of their first call, and
// the result must then
//
//   1. store only to bytes that the original stores to,
//   2. leave the same bytes at each atomic, and
//   3. act on one value of a byte that the original reads once, even if it changes between two reads.
import { createHash } from "node:crypto";
import { type HostFunction, type InterpreterEngine, instantiateWithStubs, type MemoryExport } from "@reknit/engines";
import { type Cursor, type Instruction, type Module, parseModule, type Value } from "@reknit/ir-core";
import type { Case } from "../case/case.js";
import { bodiesOf, instructionsOf } from "../walk.js";
import { firstMismatch, type Mismatch } from "./compare.js";
import { isCutShort, type Observation, observe } from "./observe.js";

const WATCH = { module: "fuzz", name: "watch" };
const [LOAD, STORE, ATOMIC] = [1, 2, 4];
const MAX = { atomics: 8, races: 3, bytes: 2 ** 20 };
/** The reports take fuel too. */
const FUEL_FACTOR = 20;

/** Another thread inverts this byte once it has been read so many times. */
interface Race {
  readonly address: number;
  readonly reads: number;
}

interface Watched {
  readonly observations: readonly Observation[];
  /** By address: how often it was read. */
  readonly reads: ReadonlyMap<number, number>;
  readonly written: ReadonlySet<number>;
  /** The hashes of the first states that the memory has at an atomic. */
  readonly atomics: readonly string[];
}

/** Whether its first memory is shared, is exported and small, and is reached only by loads, stores and atomics. */
function isWatchable(module: Module): boolean {
  const [memory] = module.memories;
  if (!memory?.shared || memory.min * memory.pageSize > MAX.bytes) return false;
  const isBulk = ({ op }: Instruction): boolean => /^memory\.(fill|copy|init)$/.test(op.name);
  const first = module.exports.find(({ entity }) => entity.kind === "memory");
  return first?.entity === memory && !bodiesOf(module).some((fn) => instructionsOf(fn).some(isBulk));
}

/** The two modules are given as text. */
export function checkThreads(
  engine: InterpreterEngine,
  texts: readonly [string, string],
  subject: Case,
): Mismatch | undefined {
  const modules = texts.map((text) => parseModule(text));
  if (!modules.every(isWatchable)) return undefined;
  const [original, result] = modules.map(withReports);
  const [before, after] = [original, result].map((module) => watch(engine, module, subject));
  if ([before, after].some(({ observations }) => observations[0]?.outcome.kind !== "returned")) return undefined;
  const mismatch = (message: string): Mismatch => ({ call: 0, isOnlyFuel: false, message });

  const invented = [...after.written].find((address) => !before.written.has(address));
  if (invented !== undefined) return mismatch(`stores to byte ${invented} of a shared memory, unlike the original`);
  // A guard adds reads of the memory's size.
  const shown = after.atomics.values();
  const isShown = (state: string): boolean => {
    for (const each of shown) if (each === state) return true;
    return after.atomics.length === MAX.atomics;
  };
  if (!before.atomics.every(isShown))
    return mismatch("shows other threads another memory at its atomics than the original");

  const reread = [...after.reads].flatMap(([address, count]) =>
    count > 1 && before.reads.get(address) === 1 && !before.written.has(address) ? [address] : [],
  );
  const chosen = Array.from({ length: MAX.races }, (_, at) => reread[Math.floor((at * reread.length) / MAX.races)]);
  for (const address of reread.length === 0 ? [] : new Set(chosen)) {
    const raced = watch(engine, result, subject, { address, reads: 1 }).observations;
    const allowed = [before, watch(engine, original, subject, { address, reads: 0 })];
    if (isCutShort(raced[0].outcome) || isCutShort(allowed[1].observations[0].outcome)) continue;
    if (allowed.every(({ observations }) => firstMismatch(observations, raced)))
      return mismatch(`reads byte ${address} of a shared memory twice, and acts on two values if that changes`);
  }
  return undefined;
}

function withReports(module: Module): Module {
  const [memory] = module.memories;
  const watcher = module.addFunction({ type: { params: ["i64", "i32", "i32"], results: [] }, import: WATCH });
  const wide = (cursor: Cursor, address: Value): Value =>
    address.type === "i64" ? address : cursor.op("i64.extend_i32_u", [address]);
  for (const fn of bodiesOf(module)) {
    for (const instruction of instructionsOf(fn)) {
      const { op, imm, args } = instruction;
      const isAccess = imm.kind === "access" && imm.memory === memory;
      // The size of a shared memory is an atomic too.
      const isAtomic = imm === memory || (op.atomic && (isAccess || imm.kind !== "access"));
      if (!isAccess && !isAtomic) continue;
      const cursor = fn.before(instruction);
      const address = isAccess ? cursor.op("i64.add", [wide(cursor, args[0]), cursor.i64(imm.offset)]) : cursor.i64(0);
      const kind = (isAtomic ? ATOMIC : 0) | (op.category === "load" ? LOAD : STORE);
      cursor.emit("call", [address, cursor.i32(isAccess ? op.accessBytes : 0), cursor.i32(kind)], watcher);
    }
  }
  return module;
}

function watch(engine: InterpreterEngine, module: Module, { calls, fill, fuel }: Case, race?: Race): Watched {
  const [reads, written, atomics] = [new Map<number, number>(), new Set<number>(), [] as string[]];
  let memory: MemoryExport | undefined;
  let isInverted = false;
  // It may grow to gigabytes.
  const firstSize = Number(module.memories[0].min * module.memories[0].pageSize);
  const report: HostFunction = (args) => {
    const [start, bytes, kind] = args.map((arg) => Number("value" in arg && arg.value));
    if (memory === undefined) return [];
    if (kind & ATOMIC && atomics.length < MAX.atomics) {
      const state = createHash("md5").update(memory.read(0, firstSize)).digest("hex");
      if (state !== atomics.at(-1)) atomics.push(state);
    }
    for (let address = start; address < start + bytes && address < MAX.bytes; address++) {
      const count = reads.get(address) ?? 0;
      if (kind & STORE) written.add(address);
      else reads.set(address, count + 1);
      if (address !== race?.address || count !== race.reads || isInverted) continue;
      memory.write(address, Uint8Array.of(~memory.read(address, 1)[0]));
      isInverted = true;
    }
    return [];
  };
  const observations = observe(engine, engine.compileIr(module), {
    calls: calls.slice(0, 1),
    fill,
    fuelFor: () => FUEL_FACTOR * fuel,
    start(store, compiled) {
      const started = instantiateWithStubs(store, compiled, { [WATCH.module]: { [WATCH.name]: report } });
      memory = started.instance.memory();
      return started;
    },
  }).map(({ outcome, hostCalls, state }) => {
    // The other thread's own write is no difference.
    const bytes = [...state.values()].find((each) => each instanceof Uint8Array);
    if (race && bytes && isInverted) bytes[race.address] ^= 0xff;
    return { outcome, state, hostCalls: hostCalls.filter(({ name }) => name !== `${WATCH.module}.${WATCH.name}`) };
  });
  return { observations, reads, written, atomics };
}
