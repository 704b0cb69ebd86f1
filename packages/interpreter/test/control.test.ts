import { Interpreter } from "@reknit/interpreter";
import { buildFunction, Module, verifyFunction } from "@reknit/ir-core";
import { describe, expect, it } from "vitest";

const i32 = (value) => ({ kind: "i32", value });
const returned = (...values) => ({ kind: "returned", values: values.map(i32) });
const i32s = (count) => new Array(count).fill("i32");

/** Adds an exported function on `i32`s. `build` also gets its handle. */
function define(module, name, params, results, build) {
  const handle = module.addFunction({ name, type: { params: i32s(params), results: i32s(results) } });
  module.addExport(name, handle);
  verifyFunction(buildFunction(module, handle, (b) => build(b, handle)));
  return handle;
}

function start(module, options) {
  const interpreter = new Interpreter(options);
  const { exports } = interpreter.instantiate(module);
  return (name, args, fuel) => interpreter.call(exports.get(name), args.map(i32), fuel);
}

/** `sum(n, total)` adds n down to 1, by calling itself. */
function summing(callOperator) {
  const module = new Module();
  define(module, "sum", 2, 1, (b, self) => {
    const [n, total] = b.params;
    const [more, done] = [b.addBlock(), b.addBlock()];
    b.brIf(n, more, done);
    b.switchTo(more);
    const call = b.emit(callOperator, [b.op("i32.sub", [n, b.i32(1)]), b.op("i32.add", [total, n])], self);
    if (b.isOpen) b.return(call.results);
    b.switchTo(done);
    b.return([total]);
  });
  return module;
}

describe("the interpreter", () => {
  it("assigns a block's parameters all at once", () => {
    const module = new Module();
    define(module, "rotate", 4, 3, (b) => {
      const [loop, done] = [b.addBlock(), b.addBlock()];
      const [n, x, y, z] = i32s(4).map((type) => b.fn.addParam(loop, type));
      b.br(loop, b.params);
      b.switchTo(loop);
      b.brIf(n, { target: loop, args: [b.op("i32.sub", [n, b.i32(1)]), z, x, y] }, done);
      b.switchTo(done);
      b.return([x, y, z]);
    });
    expect(start(module)("rotate", [2, 1, 2, 3])).toEqual(returned(2, 3, 1));
  });

  it("nests calls up to the limit, however deep that is, and recovers", () => {
    const call = start(summing("call"), { maxCallDepth: 40_001 });
    expect(call("sum", [40_001, 0])).toEqual({ kind: "trapped", trap: "stack-overflow" });
    expect(call("sum", [40_000, 0])).toEqual(returned(800_020_000));
  });

  it("traps when the frames outgrow the stack before the depth limit", () => {
    expect(start(summing("call"), { maxCallDepth: Infinity })("sum", [-1, 0]).trap).toBe("stack-overflow");
  });

  it("makes tail calls in constant space", () => {
    expect(start(summing("return_call"), { maxCallDepth: 1 })("sum", [2_000_000, 0])).toEqual(
      returned(2_000_001_000_000 | 0),
    );
  });

  it("spends a unit of fuel on each instruction", () => {
    const call = start(summing("return_call"));
    expect(call("sum", [10, 0], 52)).toEqual(returned(55));
    expect(call("sum", [10, 0], 51)).toEqual({ kind: "out-of-fuel" });
  });

  it("gives an exception to the first handler that fits, or else to the caller", () => {
    const module = new Module();
    const tags = [0, 1, 2].map(() => module.addTag({ type: { params: i32s(1), results: [] } }));
    const thrower = define(module, "thrower", 1, 1, (b) => {
      const [blocks, none] = [tags.map(() => b.addBlock()), b.addBlock()];
      b.brTable(b.params[0], blocks, none);
      for (const [index, block] of blocks.entries()) {
        b.switchTo(block);
        b.throw(tags[index], [b.i32(10 + index)]);
      }
      b.switchTo(none);
      b.return([b.i32(7)]);
    });
    const inner = define(module, "inner", 1, 1, (b) => {
      const [first, all] = [b.addHandler(tags[0]), b.addHandler()];
      b.return(b.call(thrower, b.params, [first, all]));
      b.switchTo(first.block);
      b.return(first.payload);
      b.switchTo(all.block);
      b.rethrow(all.exception);
    });
    define(module, "outer", 1, 1, (b) => {
      const second = b.addHandler(tags[1]);
      b.return(b.call(inner, b.params, [second]));
      b.switchTo(second.block);
      b.return([b.op("i32.add", [second.payload[0], b.params[0]])]);
    });
    const call = start(module);
    expect([0, 1, -1].map((index) => call("outer", [index]))).toEqual([returned(10), returned(12), returned(7)]);
    expect(call("outer", [2])).toMatchObject({ kind: "threw", exception: { payload: [i32(12)] } });
  });

  it("shows an observer each call, branch and select, on the module's own instructions", () => {
    const module = summing("call");
    const pick = define(module, "pick", 1, 1, (b) => b.return([b.op("select", [b.i32(1), b.i32(2), b.params[0]])]));
    const seen = [];
    const observer = {
      enter: (fn) => seen.push(fn.handle.name),
      branch: (instruction, taken, fn) =>
        seen.push(instruction.block === fn.handle.body.entry && `${instruction.op.name} ${taken}`),
    };
    const call = start(module, { observer });
    call("sum", [1, 0]);
    expect(call(pick.name, [0])).toEqual(returned(2));
    expect(seen).toEqual(["sum", "br_if 0", "sum", "br_if 1", "pick", "select 1"]);
  });

  it("refuses arguments and imports that do not fit", () => {
    expect(() => start(summing("call"))("sum", [1])).toThrow("expected (i32, i32) but got (i32)");
    const module = new Module();
    module.addMemory({ min: 1n, import: { module: "env", name: "m" } });
    expect(() => start(module)).toThrow('the imported memory "env" "m" is missing');
  });
});
