// Compiles a sum in postfix notation, such as `2 3 + 4 *`, to a module that holds it as bytecode beside an interpreter.
//
//   data     the bytecode: for each word, its opcode and an operand, as two i32s
//   memory   16 unused bytes, the bytecode, and then the stack
//   table    a function for each opcode
//   globals  the top of the stack, and the count of words
import { type Builder, buildFunction, InputError, Module, refType, type Value } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";

const CODE_START = 16;
const WORD_BYTES = 8;
const SLOT_BYTES = 4;
const PAGE_BYTES = 65_536;

/** Their opcodes follow that of a number, which is 0. */
const arithmetic = [
  ["+", "i32.add"],
  ["-", "i32.sub"],
  ["*", "i32.mul"],
  ["/", "i32.div_s"],
] as const;

function assemble(words: readonly string[]): Uint8Array {
  const code = new DataView(new ArrayBuffer(words.length * WORD_BYTES));
  let depth = 0;
  for (const [position, word] of words.entries()) {
    const opcode = 1 + arithmetic.findIndex(([sign]) => sign === word);
    const operand = opcode === 0 ? Number(word) : 0;
    if (operand !== (operand | 0)) throw new InputError(`"${word}" is neither an operator nor a 32-bit integer`);
    depth += opcode === 0 ? 1 : -1;
    if (depth < 1) throw new InputError(`"${word}", word ${position + 1}, needs two operands`);
    code.setInt32(position * WORD_BYTES, opcode, true);
    code.setInt32(position * WORD_BYTES + 4, operand, true);
  }
  if (depth !== 1) throw new InputError(`the program leaves ${depth} values, and must leave one`);
  return new Uint8Array(code.buffer);
}

/** The module exports `run`, and the global `length`. Throws `InputError` for a faulty program. */
export function compile(source: string): Uint8Array {
  const words = source.match(/\S+/g) ?? [];
  const bytes = assemble(words);
  const codeEnd = CODE_START + bytes.length;

  const module = new Module();
  const pages = Math.ceil((codeEnd + words.length * SLOT_BYTES) / PAGE_BYTES);
  const memory = module.addMemory({ name: "memory", min: pages });
  module.addData({ name: "code", mode: { memory, offset: CODE_START }, bytes });
  const top = module.addGlobal({ name: "top", type: "i32", mutable: true, init: codeEnd });
  module.addExport("length", module.addGlobal({ type: "i32", init: words.length }));

  const push = (b: Builder, value: Value): void => {
    const address = b.op("global.get", [], top);
    b.store("i32.store", address, value);
    b.emit("global.set", [b.op("i32.add", [address, b.i32(SLOT_BYTES)])], top);
  };
  const pop = (b: Builder): Value => {
    const address = b.op("i32.sub", [b.op("global.get", [], top), b.i32(SLOT_BYTES)]);
    b.emit("global.set", [address], top);
    return b.load("i32.load", address);
  };

  // Each opcode's function takes the operand, and pushes one value.
  const type = module.functionType({ params: ["i32"], results: [] });
  const items = [undefined, ...arithmetic.map(([, operator]) => operator)].map((operator) => {
    const handle = module.addFunction({ name: operator ?? "number", type });
    buildFunction(module, handle, (b) => {
      push(b, operator === undefined ? b.params[0] : b.op(operator, [pop(b), pop(b)].reverse()));
      b.return();
    });
    return handle;
  });
  const table = module.addTable({ name: "opcodes", type: refType("func"), min: items.length });
  module.addElements({ type: table.type, mode: { table, offset: 0 }, items });

  const run = module.addFunction({ name: "run", type: { params: [], results: ["i32"] } });
  module.addExport("run", run);
  buildFunction(module, run, (b) => {
    const next = b.variable("i32", "next");
    const [step, done] = [b.addBlock("step"), b.addBlock("done")];
    // A run that trapped may have left values behind.
    b.emit("global.set", [b.i32(codeEnd)], top);
    b.set(next, b.i32(CODE_START));
    b.br(step);

    b.switchTo(step);
    const opcode = b.load("i32.load", b.get(next));
    const operand = b.load("i32.load", b.get(next), { offset: 4 });
    b.call({ kind: "indirect", table, type }, [operand, opcode]);
    b.set(next, b.op("i32.add", [b.get(next), b.i32(WORD_BYTES)]));
    b.brIf(b.op("i32.lt_u", [b.get(next), b.i32(codeEnd)]), step, done);

    b.switchTo(done);
    b.return([pop(b)]);
  });
  return wasmTarget().emit(module);
}
