// Looks for calls that take real code down many paths, and each of its guards both ways. It runs the code as the passes
// left it, keeps the inputs that take a branch a new way, and varies those.
import { type Instance, instantiateWithStubs, type MemoryExport } from "@reknit/engines";
import type { Func, Instruction, Module } from "@reknit/ir-core";
import type { Call, MemoryFill } from "../case/case.js";
import { DEFAULT_FUEL } from "../case/draw.js";
import { PAGE } from "../case/memory.js";
import type { Engines } from "../check/engines.js";
import { isCutShort, prepareCall } from "../check/observe.js";
import type { Random } from "../random.js";
import { bodiesOf, instructionsOf } from "../walk.js";
import { Input, type MemorySlot, type Slot } from "./inputs.js";
import { type Role, Roles } from "./roles.js";
import type { Statics } from "./statics.js";

/** It goes on to the second figure while a guard has gone one way only, or no call has returned. */
const TRIES = { usual: 20, most: 80 };
const MAX_BRANCHES_TAKEN = 30_000;
const CALLS = { searched: 6, all: 8 };
/** What a guard's way is worth, where any other branch's is worth 1. */
const GUARD_WORTH = 50;
const LOG = "load log";

/** One way of one branch. */
interface Way {
  readonly worth: number;
  isReached: boolean;
}

interface Trial {
  readonly input: Input;
  readonly ways: ReadonlySet<Way>;
  readonly loaded: readonly MemorySlot[];
  readonly hasReturned: boolean;
  readonly isCutShort: boolean;
}

/** `module` is an excerpt, and is used up. The first call is the one that returns after the most work. */
export function searchCalls(
  random: Random,
  engines: Engines,
  module: Module,
  statics: Statics,
  fill: MemoryFill,
): Call[] {
  const roles = new Roles(module);
  const slots = slotsOf(module, roles);
  const loads = logLoads(module, roles);
  const [store, compiled] = [engines.interpreter.createStore(), engines.interpreter.compileIr(module)];
  try {
    const search = new Search(engines, instantiateWithStubs(store, compiled).instance, module, loads, fill);
    return search.run(random, slots, statics).map((input) => input.toCall(fill));
  } finally {
    engines.observer = undefined;
    store.dispose();
    compiled.dispose();
  }
}

function slotsOf({ functions, exports }: Module, roles: Roles): Slot[] {
  const { params } = (functions[0].body as Func).entry;
  const globals = exports.flatMap(({ name, entity }): Slot[] =>
    entity.kind === "global" && entity.type !== "v128" ? [{ kind: "global", name, ...roles.of(entity) }] : [],
  );
  return [
    ...globals,
    ...params.map((param): Slot => ({ kind: "argument", type: param.type, index: param.index, ...roles.of(param) })),
  ];
}

type Load = Role & { readonly bytes: number };

/** Has each load of an integer leave its address in a memory of its own, plus one so that 0 means that it did not run. */
function logLoads(module: Module, roles: Roles): Load[] {
  const log = module.addMemory({ min: 1 });
  module.addExport(LOG, log);
  const loads: Load[] = [];
  for (const fn of bodiesOf(module)) {
    for (const instruction of instructionsOf(fn)) {
      const { op, imm, args, results } = instruction;
      if (op.category !== "load" || imm.kind !== "access" || imm.memory.index > 0) continue;
      const role = roles.of(results[0]);
      if (!role.matters || (op.type !== "i32" && op.type !== "i64") || 4 * loads.length === PAGE) continue;
      const cursor = fn.before(instruction);
      const base = args[0].type === "i64" ? cursor.op("i32.wrap_i64", args) : args[0];
      const address = cursor.op("i32.add", [base, cursor.i32(BigInt.asIntN(32, imm.offset + 1n))]);
      cursor.store("i32.store", cursor.i32(4 * loads.length), address, { memory: log });
      loads.push({ ...role, bytes: op.accessBytes });
    }
  }
  return loads;
}

class Search {
  readonly #ways = new Map<Instruction, Way[]>();
  readonly #guardWays: readonly Way[];
  readonly #kept: Trial[] = [];
  readonly #log: MemoryExport;
  readonly #memorySize: number;
  #taken = new Set<Way>();
  #branchesTaken = 0;

  constructor(
    engines: Engines,
    private readonly instance: Instance,
    module: Module,
    private readonly loads: readonly Load[],
    private readonly fill: MemoryFill,
  ) {
    const guards = bodiesOf(module).flatMap((fn) => instructionsOf(fn).filter(({ isGuard }) => isGuard));
    this.#guardWays = guards.flatMap((guard) => [this.#way(guard, 0), this.#way(guard, 1)]);
    this.#log = instance.memory(LOG);
    this.#memorySize = Number(module.memories[0].min * module.memories[0].pageSize);
    engines.observer = {
      branch: (instruction, taken) => {
        this.#branchesTaken++;
        this.#taken.add(this.#way(instruction, taken));
      },
    };
  }

  run(random: Random, slots: readonly Slot[], statics: Statics): Input[] {
    const kept = this.#kept;
    const vary = (): Input => {
      if (kept.length === 0 || random.chance(0.12)) return Input.typical(random, slots);
      const [one, other] = [random.pick(kept), random.pick(kept)];
      const parent = one.ways.size > other.ways.size ? one : other;
      return parent.input.mutated(random, parent.loaded);
    };
    let next: Input | undefined;
    for (let tries = 0; tries < this.#tries() && this.#branchesTaken < MAX_BRANCHES_TAKEN; tries++) {
      const trial = this.#try(next ?? vary());
      const isNew = !trial.isCutShort && this.#keep(trial);
      // Each pointer that gets a value lets the next run load through it.
      const isStuck = !trial.hasReturned && (next !== undefined || tries === 0 || random.chance(0.5));
      next = isNew || isStuck ? trial.input.extended(random, trial.loaded, statics) : undefined;
    }
    const chosen = this.#choose();
    // Paths are not all: these also bring overlaps and limits that no branch tests.
    return [...chosen, ...Array.from({ length: Math.min(3, CALLS.all - chosen.length) }, vary)];
  }

  #tries(): number {
    const isDone = this.#guardWays.every((way) => way.isReached) && this.#kept.some((trial) => trial.hasReturned);
    return isDone ? TRIES.usual : TRIES.most;
  }

  #way(instruction: Instruction, taken: number): Way {
    let ways = this.#ways.get(instruction);
    if (ways === undefined) {
      ways = [];
      this.#ways.set(instruction, ways);
    }
    ways[taken] ??= { worth: instruction.isGuard ? GUARD_WORTH / (1 + taken) : 1, isReached: false };
    return ways[taken];
  }

  #try(input: Input): Trial {
    const [instance, loads, call] = [this.instance, this.loads, input.toCall(this.fill)];
    prepareCall([instance], this.fill, call);
    this.#log.write(0, new Uint8Array(4 * loads.length));
    this.#taken = new Set();
    const outcome = instance.call(call.name, call.args, DEFAULT_FUEL);
    const addresses = new Uint32Array(this.#log.read(0, 4 * loads.length).slice().buffer);
    const loaded = loads.flatMap((load, site): MemorySlot[] => {
      const address = addresses[site] - 1;
      return address < 0 || address >= this.#memorySize ? [] : [{ ...load, kind: "memory", address }];
    });
    const hasReturned = outcome.kind === "returned";
    return { input, loaded, ways: this.#taken, hasReturned, isCutShort: isCutShort(outcome) };
  }

  #keep(trial: Trial): boolean {
    const ways = [...trial.ways];
    const isOutdone = (other: Trial): boolean => other.hasReturned && other.ways.size >= ways.length;
    const isNew = ways.some((way) => !way.isReached) || (trial.hasReturned && !this.#kept.some(isOutdone));
    for (const way of ways) way.isReached = true;
    if (isNew || this.#kept.length === 0) this.#kept.push(trial);
    return isNew;
  }

  /** A greedy cover of the ways that were reached. */
  #choose(): Input[] {
    const covered = new Set<Way>();
    const chosen: Input[] = [];
    const worthOf = ({ ways, hasReturned }: Trial): number => {
      const fresh = [...ways].reduce((sum, way) => sum + (covered.has(way) ? 0 : way.worth), 0);
      return chosen.length === 0 && hasReturned ? fresh + 1e6 : fresh;
    };
    while (chosen.length < Math.min(CALLS.searched, this.#kept.length)) {
      const worths = this.#kept.map(worthOf);
      const most = Math.max(...worths);
      if (most === 0 && chosen.length > 0) break;
      const { input, ways } = this.#kept[worths.indexOf(most)];
      chosen.push(input);
      for (const way of ways) covered.add(way);
    }
    return chosen;
  }
}
