// Small modules with arbitrary control flow, exceptions and tail calls, and a way to check an edit by running it.
import { compareBehaviour, loadEngine } from "@reknit/engines";
import {
  Builder,
  createFunction,
  type Func,
  type FunctionHandle,
  type Module,
  type OperatorName,
  parseModule,
  verifyFunction,
} from "@reknit/ir-core";
import fc from "fast-check";
import { expect } from "vitest";

const engine = await loadEngine("interpreter", { fuel: 1e7 });

const frame = `
memory $m 1
global $steps mut i32 = i32.const 0
tag $a(i32)
tag $b(i32)
export "memory" memory $m
export "steps" global $steps
export "a" tag $a
export "b" tag $b
`;
const binary = ["add", "sub", "mul", "and", "or", "xor", "shl", "shr_u", "lt_s", "ge_u", "eq", "ne", "rem_u"];

function buildBody(module: Module, handle: FunctionHandle, pick: (bound: number) => number) {
  const b = new Builder(createFunction(module, handle));
  const oneOf = <T>(list: readonly T[]) => list[pick(list.length)];
  const variables = [0, 1, 2, 3].map(() => b.variable("i32"));
  for (const param of b.params) b.set(variables[param.index], param);
  const blocks = Array.from({ length: 1 + pick(6) }, () => b.addBlock());
  const handlers = [...module.tags, undefined].map((tag) => b.addHandler(tag));
  const callees = module.functions.slice(0, handle.index);
  const operand = () => (pick(3) === 0 ? b.i32(oneOf([0, 1, -1, 3, 7])) : b.get(oneOf(variables)));
  const pair = () => [operand(), operand()];
  const someHandlers = () => handlers.filter(() => pick(3) === 0);
  const done = b.addBlock();

  b.br(blocks[0]);
  for (const handler of handlers) {
    b.switchTo(handler.block);
    b.set(oneOf(variables), handler.payload[0] ?? operand());
    if (pick(4) === 0) b.rethrow(handler.exception);
    else b.br(oneOf(blocks));
  }
  for (const block of blocks) {
    // Counting steps both ends every run and records the path that it took.
    b.switchTo(block);
    const [steps, work] = [b.op("i32.add", [b.op("global.get", [], module.globals[0]), b.i32(1)]), b.addBlock()];
    b.emit("global.set", [steps], module.globals[0]);
    b.brIf(b.op("i32.lt_u", [steps, b.i32(40)]), work, done);
    b.switchTo(work);
    for (let count = pick(6); count > 0; count--) {
      const kind = pick(8);
      if (kind === 0 && callees.length > 0) {
        for (const result of b.call(oneOf(callees), pair(), someHandlers())) b.set(oneOf(variables), result);
      } else if (kind === 1) b.set(oneOf(variables), b.op("select", [...pair(), operand()]));
      else if (kind === 2) b.set(oneOf(variables), b.op("i32.eqz", [operand()]));
      else b.set(oneOf(variables), b.op(`i32.${oneOf(binary)}` as OperatorName, pair()));
    }
    b.store("i32.store", b.op("i32.shl", [steps, b.i32(2)]), operand());
    const end = pick(10);
    if (end === 0) b.throw(oneOf(module.tags), [operand()], someHandlers());
    else if (end === 1 && callees.length > 0) b.emit("return_call", pair(), oneOf(callees));
    else if (end === 2) b.br(done);
    else if (end === 3) b.brTable(operand(), [oneOf(blocks), done], oneOf(blocks));
    else if (end === 4) b.br(oneOf(blocks));
    else b.brIf(operand(), oneOf(blocks), oneOf([...blocks, done]));
  }
  b.switchTo(done);
  b.return(pair());
  b.finish();
  module.setBody(handle, b.fn);
}

function randomModule(choices: number[]) {
  let next = 0;
  const module = parseModule(frame);
  for (const name of ["leaf", "middle", "f"]) {
    const handle = module.addFunction({ name, type: { params: ["i32", "i32"], results: ["i32", "i32"] } });
    buildBody(module, handle, (bound) => choices[next++ % choices.length] % bound);
    module.addExport(name, handle);
  }
  return module;
}

/** Edits the function `f` of one of two equal modules, and expects both to behave alike. Returns the edited IR. */
export function expectSameAfter(make: () => Module, edit: (fn: Func) => unknown, inputs: (number | bigint)[][]) {
  const [before, after] = [make(), make()];
  const fn = after.lift(after.functions.filter(({ name }) => name === "f")[0]);
  edit(fn);
  fn.removeUnreachableBlocks();
  verifyFunction(fn);
  after.setBody(fn.handle, fn);
  const [first, second] = [engine.compileIr(before), engine.compileIr(after)];
  for (const args of inputs) {
    expect(compareBehaviour(engine, first, second, [{ name: "f", args }], { exactNans: true })).toMatchObject({
      kind: "same",
    });
  }
  return fn;
}

/** Checks an edit on random programs, and that it changed at least one in five. */
export function checkOnRandomPrograms(edit: (fn: Func, pick: (bound: number) => number) => unknown) {
  const numRuns = 200;
  let changed = 0;
  const choices = fc.noBias(fc.array(fc.nat(1 << 20), { minLength: 300, maxLength: 300 }));
  const property = fc.property(choices, (numbers) => {
    let next = 0;
    const counted = (fn: Func) => {
      const { revision } = fn;
      edit(fn, (bound) => numbers[next++ % numbers.length] % bound);
      if (fn.revision !== revision) changed++;
    };
    const inputs = [0, 1, 6].map((first) => [first, numbers[first] % 9]);
    expectSameAfter(() => randomModule(numbers), counted, inputs);
  });
  fc.assert(property, { numRuns, endOnFailure: true });
  expect(changed).toBeGreaterThan(numRuns / 5);
}
