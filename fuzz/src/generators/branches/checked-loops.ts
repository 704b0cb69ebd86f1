// Loops over arrays that check every index, as safe languages compile them. Lengths are often one short, and an
// array's elements often lie on top of a header, so that a store changes a pointer or a length part-way through.
import type { Value } from "@reknit/ir-core";
import type { Call } from "../../case/case.js";
import { PAGE } from "../../case/memory.js";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { arrayHeader, type Checking, checkedPlace, drawChecking } from "../toolkit/arrays.js";
import type { Code, Int32 } from "../toolkit/code.js";
import { WORD } from "../toolkit/elements.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { eagerChr } from "./eager.js";

const parameters = ["first", "second", "raw", "start", "end", "step", "skew"] as const;
const HEADERS = [0, 1].map((array) => arrayHeader(array, 0, 0).address);
const site = { indices: [], streams: [], copy: 0 };

interface Scope {
  readonly code: Code;
  readonly checking: Checking;
  param(name: (typeof parameters)[number]): Value;
  mix(value: Int32): void;
}

/** Writes code, given the counters of the loops around it, innermost first. */
type Step = (counters: readonly Value[]) => void;

export const checkedLoops: Generator = {
  name: "checked-loops",
  weight: 10,
  aims: { chr: eagerChr },
  generate(random) {
    const scaffold = new Scaffold(random);
    const checking = { ...drawChecking(random.part("checking")), hasShadowStack: random.chance(0.35) };
    scaffold.defineRun(parameters, (code) => {
      if (random.chance(0.2)) code.emit("global.set", [code.i32(0)], scaffold.global("i32"));
      const total = code.local(0);
      const scope: Scope = {
        code,
        checking,
        param: (name) => code.params[parameters.indexOf(name)],
        mix: (value) => code.set(total, code.value(code.add(code.mul(code.get(total), 3), value))),
      };
      const reached = planLoop(random.part("loop"), scope, 1)([]);
      if (random.chance(0.15)) planLoop(random.part("next loop"), scope, 2)([], reached);
      code.return([code.get(total)]);
    });
    const calls = random.list("calls", 10, 10, (choice, index) => drawCall(choice, index === 0));
    return { module: scaffold.module, calls, fill: "random" };
  },
};

/** Its writer may be told where to start, and gives the counter's last value. */
function planLoop(random: Random, scope: Scope, depth: number): (outer: readonly Value[], start?: Value) => Value {
  const { code, param } = scope;
  const [form, sign] = [random.pick(["top", "bottom", "down", "flag"]), random.pick(["s", "u"] as const)];
  const [stride, isTriangular] = [random.pick([1, 1, 2, "step"] as const), random.chance(0.3)];
  const body = random.list("body", 1, 3, (choice) =>
    depth === 1 && choice.chance(0.25) ? planLoop(choice, scope, 2) : planStatement(choice, scope),
  );
  return (outer, start = param("start")) => {
    const [from, step] = [(isTriangular && outer[0]) || start, stride === "step" ? param(stride) : stride];
    const counter = code.local(form === "down" ? code.sub(param("end"), 1) : from);
    const run = (): void => {
      const counters = [code.get(counter), ...outer];
      for (const statement of body) statement(counters);
      code.set(counter, code.apply(form === "down" ? "i32.sub" : "i32.add", code.get(counter), step));
    };
    const isBelow = (): Value => code.apply(`i32.lt_${sign}`, code.get(counter), param("end"));
    const isBelowAndSet = (): Value => {
      const flag = code.local(0);
      code.when(isBelow(), () =>
        code.set(flag, code.apply("i32.and", element(scope, 0, code.get(counter)).load(site), 15)),
      );
      return code.get(flag);
    };
    if (form === "bottom") code.doWhile(run, isBelow);
    else if (form === "down") code.whileLoop(() => code.apply("i32.ge_s", code.get(counter), from), run);
    else code.whileLoop(form === "flag" ? isBelowAndSet : isBelow, run);
    return code.get(counter);
  };
}

function element({ code, checking, param }: Scope, array: number, index: Int32): ReturnType<typeof checkedPlace> {
  return checkedPlace(code, checking, WORD, param(parameters[array]), () => ({ term: index, offset: 0 }));
}

function planStatement(random: Random, scope: Scope): Step {
  const { code, param, mix } = scope;
  const [array, offset, scale] = [random.int(0, 1), random.pick([0, 0, 1, -1]), random.pick([1, 1, 1, 2, 0])];
  const kind = random.pick([
    "load",
    "store",
    "store",
    "raw",
    "gather",
    "append",
    "masked",
    "cursor",
    "signed",
    "sometimes",
    "host",
    "fill",
  ]);
  const small = random.int(0, 12);
  return ([inner, outer = 0]) => {
    const index = code.add(code.add(code.mul(inner, scale), outer), offset);
    const store = (at: Int32): void => element(scope, array, at).store(site, code.i32(small));
    if (kind === "store") store(index);
    else if (kind === "raw")
      code.write(
        "i32.store",
        { term: code.add(code.add(param("raw"), param("skew")), code.mul(index, 4)), offset: 0 },
        small,
      );
    else if (kind === "gather") store(code.apply("i32.and", element(scope, 1 - array, index).load(site), 7));
    else if (kind === "masked") store(code.add(code.apply("i32.and", code.mul(index, 3), 3), offset));
    else if (kind === "cursor") store(advanceGlobal(code, small % 3));
    else if (kind === "signed") checkSigned(scope, index, small);
    else if (kind === "append") append(scope, param(parameters[array]), index);
    else if (kind === "sometimes") code.when(code.apply("i32.gt_s", inner, small & 3), () => store(index));
    else mix(element(scope, array, index).load(site));
    if (kind === "host" && small < 4) code.call(code.scaffold.host(), [inner]);
    if (kind === "fill" && small < 4)
      code.emit("memory.fill", [code.pointer(param("raw")), code.i32(1), code.pointer(1)], code.scaffold.memory);
  };
}

/** `position++`, for a position that is a global. */
function advanceGlobal(code: Code, step: number): Value {
  const global = code.scaffold.global("i32");
  const position = code.op("global.get", [], global);
  code.emit("global.set", [code.apply("i32.add", position, step)], global);
  return position;
}

/** The check of a view that takes signed offsets. */
function checkSigned({ code, param, mix }: Scope, index: Int32, slack: number): void {
  const isBeyond = code.apply("i32.gt_s", code.add(index, 4), code.add(param("end"), slack));
  code.when(code.apply("i32.or", code.apply("i32.shr_u", index, 31), isBeyond), () => code.unreachable());
  mix(index);
}

/** A store to a growable array, which calls for room where others would trap. */
function append({ code, mix }: Scope, header: Value, index: Int32): void {
  const grow = code.scaffold.define("grow", { params: ["i32", "i32"], results: [] }, (callee) => {
    callee.write("i32.store", { term: callee.params[0], offset: 4 }, callee.add(callee.mul(callee.params[1], 4), 4));
    callee.return();
  });
  const length = code.apply("i32.shr_u", code.read("i32.load", { term: header, offset: 4 }), 2);
  code.when(code.apply("i32.ge_u", index, length), () => code.call(grow, [header, code.value(index)]));
  mix(index);
}

function drawCall(random: Random, isUsual: boolean): Call {
  const strays = (probability: number): boolean => !isUsual && random.chance(probability);
  const start = strays(0.08) ? random.pick([-1, 0x7ffffffc, -4]) : random.int(1, 2);
  const end = (start + (strays(0.15) ? random.int(-1, 1) : random.int(2, 5))) | 0;
  const place = (usual: number): number => {
    if (!strays(0.3)) return usual;
    return (
      random.pick([HEADERS[0], HEADERS[0], HEADERS[1] + 8, PAGE]) - 4 * random.int(0, 8) + random.pick([0, 0, 1, 3])
    );
  };
  const writes = [0, 1].map((array) => {
    const length = strays(0.5) ? random.pick([end, end, 2 * end]) + random.int(-3, 1) : strays(0.05) ? -1 : 30;
    return arrayHeader(array, place(1024 + 512 * array), Math.imul(4, length));
  });
  // Some headers lie at the end of memory, or where the shadow stack is.
  const headers = HEADERS.map((usual) => (strays(0.12) ? random.pick([HEADERS[0], PAGE - 6, 248, 252]) : usual));
  const moved = headers.flatMap((address, array) =>
    address === 248 || address === 252 ? [{ ...writes[array], address }] : [],
  );
  const step = strays(0.1) ? random.pick([0x7fffffff, -1, 0x40000000]) : random.int(1, 3);
  // The raw pointer is a sum, which may wrap.
  const skew = strays(0.25) ? random.pick([-0x80000000, -0x7fffffc0, 0x7fffffff, 8]) : 0;
  const raw = skew === 0 ? place(2048) : random.pick([2048, ...HEADERS]) - 4 * random.int(0, 3);
  return {
    name: "run",
    args: [...headers, (raw - skew) | 0, start, end, step, skew],
    writes: [...writes, ...moved],
  };
}
