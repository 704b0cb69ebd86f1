// Each operator runs as IR on the interpreter and as text on wasmtime, so neither the decoder nor the encoder takes part.
import { inspect } from "node:util";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { buildFunction, Module, operators, refType, signatureOf, typeName, verifyFunction } from "@reknit/ir-core";
import { describe, expect, it } from "vitest";
import { createOperands } from "./operands.js";

const wasmtime = await loadEngine("wasmtime", {
  canonicalizeNans: true,
  deterministicRelaxedSimd: true,
  cheapCompile: true,
});
const interpreter = await loadEngine("interpreter");
const externref = refType("extern");
/** Set it higher for a longer search. */
const rounds = Number(process.env.OPERATOR_ROUNDS ?? 1);

/** One module in both forms: a memory and a table of each address type, a shared memory, segments and globals. */
function createWorld() {
  const module = new Module();
  const text = ['(data "abcdefgh")', "(elem externref (ref.null extern) (ref.null extern))"];
  const add = (handle, declaration) => {
    module.addExport(`${handle.kind}${handle.index}`, handle);
    text.push(`(${handle.kind} (export "${handle.kind}${handle.index}") ${declaration})`);
  };
  const nullItem = [{ op: operators["ref.null"], imm: { kind: "heap", heap: "extern" } }];
  module.addData({ mode: "passive", bytes: new TextEncoder().encode("abcdefgh") });
  module.addElements({ type: externref, mode: "passive", items: [nullItem, nullItem] });
  for (const addressType of ["i32", "i64"]) {
    add(module.addMemory({ addressType, min: 1n, max: 4n }), `${addressType} 1 4`);
    add(module.addTable({ addressType, type: externref, min: 6n, max: 12n }), `${addressType} 6 12 externref`);
  }
  add(module.addMemory({ min: 1n, max: 1n, shared: true }), "1 1 shared");
  const zero = [{ op: operators["v128.const"], imm: { kind: "v128", bits: 0n } }];
  add(module.addGlobal({ type: "v128", mutable: true, init: zero }), "(mut v128) (v128.const i64x2 0 0)");
  return { module, text };
}

/** Immediates to try, each with its text. */
function immediates(op, module, random) {
  const pairs = (tos, froms) =>
    tos.flatMap((to) => froms.map((from) => [{ kind: op.immediate, to, from }, `${to.index} ${from.index}`]));
  const lanes = Array.from({ length: op.laneCount }, (_, lane) => lane);
  switch (op.immediate) {
    case "none":
      return [[{ kind: "none" }, ""]];
    case "i32":
    case "i64":
      return random.edgesOf(op.immediate).map(({ value }) => [{ kind: op.immediate, value }, value]);
    case "f32":
      return [[{ kind: "f32", bits: 0xff800001 }, "-nan:0x1"]];
    case "f64":
      return [[{ kind: "f64", bits: 0xfff0000000000001n }, "-nan:0x1"]];
    case "v128":
      return [[{ kind: "v128", bits: 0xffffffffffffffff0000000000000007n }, "i64x2 7 -1"]];
    case "lane":
      return lanes.map((lane) => [{ kind: "lane", lane }, lane]);
    case "shuffle":
      return [1, 2, 3]
        .map(() => Array.from({ length: 16 }, () => random.below(32)))
        .map((order) => [{ kind: "shuffle", lanes: order }, order.join(" ")]);
    case "access":
      return module.memories.flatMap((memory) =>
        [0n, 3n, 8n, memory.addressType === "i32" ? 2n ** 32n - 8n : 2n ** 64n - 8n].map((offset) => {
          const lane = op.laneCount > 0 ? random.pick(lanes) : undefined;
          return [
            { kind: "access", memory, offset, align: op.accessBytes, lane },
            `${memory.index} offset=${offset} ${lane ?? ""}`,
          ];
        }),
      );
    case "memory-copy":
      return pairs(module.memories, module.memories);
    case "table-copy":
      return pairs(module.tables, module.tables);
    case "memory-init":
      return pairs(module.memories, module.data);
    case "table-init":
      return pairs(module.tables, module.elements);
    case "heap":
      return [[{ kind: "heap", heap: "extern" }, "extern"]];
    case "type":
      return [[{ kind: "type", type: externref }, "(result externref)"]];
    default:
      return module.entitiesOf(op.immediate).map((entity) => [entity, entity.index]);
  }
}

const contextual = {
  select: { params: ["v128", "v128", "i32"], results: ["v128"] },
  "ref.is_null": { params: [externref], results: ["i32"] },
};

/** Adds one exported function for each immediate, which applies the operator to its parameters. */
function addFunctions({ module, text }, op, random) {
  return immediates(op, module, random).map(([imm, spelling]) => {
    const type = signatureOf(op, imm) ?? contextual[op.name];
    const handle = module.addFunction({ type });
    verifyFunction(buildFunction(module, handle, (b) => b.return(b.emit(op, b.params, imm).results)));
    const name = `f${handle.index}`;
    module.addExport(name, handle);
    const [params, results] = [type.params, type.results].map((types) =>
      types.map((each) => typeName(each.heap >= 0 ? refType("func") : each)),
    );
    const gets = params.map((_, index) => `local.get ${index}`).join(" ");
    const code = `${gets} ${op.name.replace("_typed", "")} ${spelling}`;
    text.push(`(func (export "${name}") (param ${params.join(" ")}) (result ${results.join(" ")}) ${code})`);
    return { op, name, params };
  });
}

function randomArguments({ op, params }, random) {
  const lanes = op.name.match(/[if](8|16|32|64)(?=x)/g) ?? undefined;
  return params.map((type, index) => {
    // A wait gets a timeout of zero, and an address or a size is usually near one end of what it measures.
    if (op.name.includes("wait") && index === 2) return 0;
    if (op.immediate === "access" && index > 0) return random.below(3) === 0 ? 0 : random.value(type);
    if (op.pure || (type !== "i32" && type !== "i64")) return random.value(type, lanes);
    const near = op.immediate === "access" ? [0, 8, 13, 16, 32, 65536 - op.accessBytes] : [0, 1, 2, 3, 6, 8];
    if (op.immediate === "none" || random.below(8) === 0) return random.value(type);
    return random.below(6) === 0 ? 65520 + random.below(18) : random.pick(near);
  });
}

/** Products overflow only when every lane of both operands holds its least value. */
const leastLanes = ["80", "8000", "80000000"].map((lane) => BigInt(`0x${lane.repeat(32 / lane.length)}`));

function invocationsOf(functions, random) {
  const [first] = functions;
  if (
    first.op.immediate !== "none" ||
    first.params.length > 2 ||
    first.params.some((type) => type === "v128" || type === "externref")
  ) {
    const count = rounds * (first.op.pure ? 300 : 120);
    const extremes = first.params.every((type) => type === "v128") ? leastLanes : [];
    return Array.from({ length: count }, (_, index) => {
      const each = functions[index % functions.length];
      const args = index < extremes.length ? each.params.map(() => extremes[index]) : randomArguments(each, random);
      return { name: each.name, args };
    });
  }
  // Every awkward value meets the operator, and for integers every pair of them.
  const [a, b] = first.params.map((type) => random.edgesOf(type));
  const partners = (value) => (first.params[0][0] === "i" ? b : [value, random.pick(b), b[2], b[3]]);
  const awkward = (a ?? []).flatMap((value) => (b ? partners(value).map((other) => [value, other]) : [[value]]));
  const arbitrary = Array.from({ length: rounds * 100 }, () => randomArguments(first, random));
  return [...awkward, ...arbitrary].map((args) => ({ name: first.name, args }));
}

/** Operators that show what this one did, or give it something to work on. */
const companions = { "data.drop": "memory.init", "elem.drop": "table.init", "global.get": "global.set" };

describe("agrees with wasmtime on", () => {
  // Objects cannot be passed in from outside. The fuzzer's `objects` programs compare those operators with wasmtime.
  const computing = Object.values(operators).filter((op) => op.ends === "never" && op.feature !== "gc");
  it.each(computing.map((op) => [op.name, op]))("%s", (_, op) => {
    const random = createOperands(op.id + 1);
    const isStateless = op.pure || op.immediate === "none";
    const world = isStateless ? { module: new Module(), text: [] } : createWorld();
    if (op.name === "ref.func") {
      world.module.addExport("target", world.module.addFunction({ type: { params: [], results: [] } }));
      world.text.push('(func (export "target"))');
    }
    const companion = operators[companions[op.name] ?? (op.name.startsWith("table.") ? "table.set" : "")];
    const extra = companion ? invocationsOf(addFunctions(world, companion, random), random) : [];
    const invocations = [...extra, ...invocationsOf(addFunctions(world, op, random), random), ...extra];
    const pattern = Uint8Array.from({ length: 65536 }, (_, at) => (at >= 32 && at < 64 ? 0 : at * 37 + 129));
    const setup = (instance) => {
      for (const item of instance.exports.values()) if (item.kind === "memory") item.write(0, pattern);
    };

    const binary = wasmtime.wat2wasm(`(module ${world.text.join("\n")})`);
    const options = { secondEngine: interpreter, exactNans: true, setup };
    const { outcomes, message } = compareBehaviour(
      wasmtime,
      binary,
      interpreter.compileIr(world.module),
      invocations,
      options,
    );
    expect(message, inspect(invocations[outcomes.length - 1])).toBeUndefined();
    // The operands must have reached every way that the operator can end.
    const traps = op.traps.filter((trap) => trap !== "unaligned-atomic" || op.accessBytes > 1);
    expect(new Set(outcomes.map((outcome) => outcome.trap ?? outcome.kind))).toEqual(
      new Set(["returned", ...traps, ...(companion?.traps ?? [])]),
    );
  });
});
