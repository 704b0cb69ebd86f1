// A function with a quick exit and a long way round. What it does before it chooses may or may not be repeatable.
import type { FunctionHandle, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import type { Scaffold } from "../toolkit/scaffold.js";
import { thrower } from "../toolkit/thrower.js";
import { CallSites, STEP } from "./sites.js";

export function defineCallee(random: Random, scaffold: Scaffold, earlier: readonly FunctionHandle[]): FunctionHandle {
  return scaffold.define(`callee${earlier.length}`, STEP, (code) => {
    const [x, y] = code.params;
    const sites = new CallSites(code, earlier, { usesTable: false });
    const pointer = random.chance(0.5) ? scaffold.global("i32", "stack_pointer", 4096) : undefined;
    const top = pointer && code.op("global.get", [], pointer);
    if (pointer && top) code.emit("global.set", [code.apply("i32.sub", top, 16)], pointer);
    const popFrame = (): void => {
      if (pointer && top) code.emit("global.set", [top], pointer);
    };
    const leave = (): void => {
      popFrame();
      code.return([code.get(sites.hash)]);
    };
    const effects = (name: string, min: number, max: number, share: number): void => {
      random.list(name, min, max, (choice) => (choice.chance(share) ? lasting : repeatable)(choice, code, sites));
    };

    random.list("exits", 0, 2, (choice, index) => {
      effects(`before ${index}`, 0, 2, 0.25);
      code.when(isUsual(choice, code, choice.pick([x, y])), leave);
    });
    effects("long way", 2, 5, 0.7);
    if (random.chance(0.1)) {
      const recur = (): void => sites.mix(code.call(code.fn.handle, [code.apply("i32.and", x, code.add(x, -1)), y])[0]);
      code.when(code.apply("i32.and", x, 7), recur);
    }
    if (earlier.length === 0 || !random.chance(0.15)) return leave();
    popFrame();
    sites.tailCall(random.part("tail"));
  });
}

/** It holds for most arguments. */
function isUsual(random: Random, code: Code, word: Value): Value {
  const kind = random.pick(["bits", "limit", "unlike"]);
  if (kind === "bits") return code.apply("i32.eqz", code.apply("i32.and", word, random.pick([1, 2, 3])));
  return kind === "limit"
    ? code.apply("i32.lt_u", word, random.pick([9, 65]))
    : code.apply("i32.ne", word, random.pick([1, 3]));
}

/** What a copy may do and then start the call over: read, trap, loop, and write globals. */
function repeatable(random: Random, code: Code, sites: CallSites): void {
  const { scaffold, params } = code;
  const global = scaffold.global("i32", random.pick(["count", "mode", "stack_pointer"]), 4096);
  const step = (): void => {
    code.emit("global.set", [code.apply("i32.add", code.op("global.get", [], global), 16)], global);
  };
  const kind = random.pick(["load", "global", "step", "step-if", "divide", "loop"]);
  if (kind === "load") sites.mix(code.read("i32.load", { term: code.apply("i32.and", params[1], 0xffff), offset: 0 }));
  else if (kind === "global") sites.mix(code.op("global.get", [], global));
  else if (kind === "step") step();
  else if (kind === "step-if") code.when(code.apply("i32.and", params[1], 1), step);
  else if (kind === "divide") sites.mix(code.apply("i32.div_u", 1000, code.add(params[0], 1)));
  else {
    const left = code.local(code.apply("i32.and", params[0], 3), "left");
    code.whileLoop(
      () => code.get(left),
      () => {
        code.set(left, code.apply("i32.sub", code.get(left), 1));
        step();
      },
    );
  }
}

/** What shows if it is done twice. */
function lasting(random: Random, code: Code, sites: CallSites): void {
  const { scaffold, params } = code;
  const address = { term: 64, offset: random.pick([0, 4]) };
  const add = (): void => code.write("i32.store", address, code.add(code.read("i32.load", address), 1));
  const kind = random.weighted([
    [3, "store"],
    [2, "store-if"],
    [2, "host"],
    [1, "grow"],
    [1, "atomic"],
    [1, "throw"],
    [sites.callees.length > 0 ? 6 : 0, "call"],
  ]);
  const access = { kind: "access", memory: scaffold.memory, offset: 0n, align: 4 } as const;
  if (kind === "store") add();
  else if (kind === "store-if") code.when(code.apply("i32.and", params[1], 1), add);
  else if (kind === "host") sites.mix(code.call(scaffold.host(), [params[0]])[0]);
  else if (kind === "grow") code.observe(code.op("memory.grow", [code.pointer(1)], scaffold.memory));
  else if (kind === "atomic") sites.mix(code.op("i32.atomic.rmw.add", [code.pointer(64), code.i32(1)], access));
  else if (kind === "throw") sites.attempt(random, thrower(scaffold), [params[1]]);
  else sites.call(random);
}
