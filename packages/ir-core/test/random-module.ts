// Random valid modules that reach every row of the operator table outside GC, and every form of declaration.
import { buildFunction, Module, noImmediate, operators, refType, signatureOf } from "@reknit/ir-core";
import fc from "fast-check";

const valueTypes = ["i32", "i64", "f32", "f64", "v128", refType("func"), refType("extern"), refType("exn")];
const straightOperators = Object.values(operators).filter((op) => op.ends !== "always" && op.feature !== "gc");
const awkwardNames = [
  undefined,
  undefined,
  "x",
  "x",
  "x.1",
  "7",
  "b0",
  "nan",
  "catch",
  "a b",
  'q"\\',
  "é\n\u{1f600}",
  "",
];

/** Takes every choice from an `fc.gen()`. */
export function randomModule(gen) {
  const draw = {
    below: (bound) => gen(fc.integer, { min: 0, max: bound - 1 }),
    bits: (width) => gen(fc.bigInt, { min: 0n, max: 2n ** BigInt(width) - 1n }),
    pick: (list) => list[draw.below(list.length)],
    maybe: (make) => (draw.below(2) === 1 ? make() : undefined),
    list: (most, make) => Array.from({ length: draw.below(most + 1) }, make),
  };
  const module = declare(draw);
  for (const handle of module.functions) {
    if (handle.import === undefined) buildFunction(module, handle, (b) => buildBody(b, draw));
  }
  return module;
}

function declare(draw) {
  const module = new Module();
  const name = () => draw.pick(awkwardNames);
  const imported = () => draw.maybe(() => ({ module: name() ?? "env", name: name() ?? "thing" }));
  const types = () => draw.list(3, () => draw.pick(valueTypes));
  const zero = (type) => [{ op: operators[`${type}.const`], imm: { kind: type, value: type === "i32" ? 0 : 0n } }];
  draw.maybe(() =>
    module.addTypeGroup([
      { kind: "struct", fields: [{ type: refType(1), mutable: true }], final: false, supertype: undefined },
      { kind: "array", element: { type: "i8", mutable: false }, final: true, supertype: undefined },
    ]),
  );
  for (let round = 0; round < 2; round++) {
    const addressType = draw.pick(["i32", "i64"]);
    const limits = { addressType, min: 1n, max: draw.maybe(() => 2n) };
    const memory = module.addMemory({
      name: name(),
      ...limits,
      pageSize: draw.pick([65536n, 1n]),
      shared: limits.max === 2n,
      import: imported(),
    });
    const table = module.addTable({ name: name(), ...limits, type: refType("func"), import: imported() });
    const origin = imported();
    module.addGlobal({
      name: name(),
      type: "i64",
      mutable: true,
      import: origin,
      init: origin ? undefined : zero("i64"),
    });
    module.addTag({ name: name(), type: { params: types(), results: [] }, import: imported() });
    const type = { params: types(), results: types() };
    const fn = module.addFunction({ name: name(), type, import: round === 0 ? imported() : undefined });
    const offset = zero(addressType);
    const items = [
      [{ op: operators["ref.func"], imm: fn }],
      [{ op: operators["ref.null"], imm: { kind: "heap", heap: "func" } }],
    ];
    module.addElements({
      name: name(),
      type: table.type,
      mode: draw.pick(["passive", "declared", { table, offset }]),
      items,
    });
    const bytes = new Uint8Array(draw.list(5, () => draw.below(256)));
    module.addData({ name: name(), mode: draw.pick(["passive", { memory, offset }]), bytes });
    module.addExport(`${round}${name()}`, draw.pick([memory, table, fn]));
    draw.maybe(() => module.customSections.push({ name: name() ?? "note", after: draw.below(14), bytes }));
  }
  module.exceptionEncoding = draw.pick([undefined, "legacy", "exnref"]);
  return module;
}

function immediateFor(module, op, draw) {
  const any = (kind) => draw.pick(module.entitiesOf(kind));
  const kind = op.immediate;
  const lane = op.laneCount === 0 ? {} : { lane: draw.below(op.laneCount) };
  const makers = {
    none: () => noImmediate,
    i32: () => ({ kind, value: Number(draw.bits(32)) | 0 }),
    i64: () => ({ kind, value: BigInt.asIntN(64, draw.bits(64)) }),
    f32: () => ({ kind, bits: Number(draw.bits(32) | draw.pick([0n, 0xffn << 23n])) }),
    f64: () => ({ kind, bits: draw.bits(64) | draw.pick([0n, 0x7ffn << 52n]) }),
    v128: () => ({ kind, bits: draw.bits(128) }),
    access: () => {
      const align = op.atomic ? op.accessBytes : draw.pick([1, op.accessBytes]);
      return { kind, memory: any("memory"), offset: draw.bits(32), align, ...lane };
    },
    lane: () => ({ kind, ...lane }),
    shuffle: () => ({ kind, lanes: Array.from({ length: 16 }, () => draw.below(32)) }),
    indirect: () => ({ kind, type: any("function").type, table: any("table") }),
    "memory-copy": () => ({ kind, to: any("memory"), from: any("memory") }),
    "table-copy": () => ({ kind, to: any("table"), from: any("table") }),
    "memory-init": () => ({ kind, to: any("memory"), from: any("data") }),
    "table-init": () => ({ kind, to: any("table"), from: any("elements") }),
    heap: () => ({ kind, heap: draw.pick(["func", "extern", "none"]) }),
    type: () => ({ kind, type: refType("extern") }),
  };
  return makers[kind]?.() ?? any(kind);
}

function buildBody(b, draw) {
  const { module, handle } = b.fn;
  const variables = new Map(valueTypes.map((type) => [type, b.variable(type, draw.pick(awkwardNames))]));
  const operand = (type) => {
    const constant = operators[`${type}.const`];
    if (constant === undefined || draw.below(2) === 0) return b.get(variables.get(type));
    return b.op(constant, [], immediateFor(module, constant, draw));
  };
  const keep = (values) => {
    for (const value of values) if (variables.has(value.type)) b.set(variables.get(value.type), value);
  };
  const blocks = [b.addBlock(), ...draw.list(4, () => b.addBlock(draw.pick(awkwardNames)))];
  const handlers = draw.list(2, () => b.addHandler(draw.maybe(() => draw.pick(module.tags))));
  const someHandlers = () => handlers.filter(() => draw.below(2) === 1);
  const target = () => draw.pick(blocks);
  const call = (callee) => keep(b.call(callee, callee.type.params.map(operand), someHandlers()));
  const terminators = [
    () => b.br(target()),
    () =>
      b.brIf(
        operand("i32"),
        target(),
        target(),
        draw.maybe(() => [draw.below(1000) / 8, 1e21]),
      ),
    () => b.fn.markGuard(b.brIf(operand("i32"), target(), target())),
    () => b.brTable(operand("i32"), draw.list(4, target), target()),
    () => b.return(handle.type.results.map(operand)),
    () => b.emit("return_call", handle.type.params.map(operand), handle),
    () => b.throw(module.tags[0], module.tags[0].type.params.map(operand), someHandlers()),
    () => b.rethrow(operand(refType("exn")), someHandlers()),
    () => b.unreachable(),
  ];
  b.fn.entryCount = draw.maybe(() => draw.below(100));
  for (const block of [b.fn.entry, ...blocks, ...handlers.map((handler) => handler.block)]) {
    b.switchTo(block);
    keep(block.params.slice());
    draw.list(6, () => {
      b.offset = draw.maybe(() => draw.below(5000));
      const op = draw.pick(straightOperators);
      const imm = immediateFor(module, op, draw);
      const arm = draw.pick(["i32", "f64"]);
      const params = signatureOf(op, imm)?.params ?? (op.name === "select" ? [arm, arm, "i32"] : [refType("func")]);
      keep(b.emit(op, params.map(operand), imm).results);
    });
    draw.maybe(() => call(draw.pick(module.functions)));
    draw.pick(terminators)();
  }
}
