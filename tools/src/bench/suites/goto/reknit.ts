import { buildFunction, Module, type Value } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { type Expression, fold, type Program, variables } from "./program.js";

function toIr(program: Program): Module {
  const module = new Module();
  const run = module.addFunction({ type: { params: ["i32"], results: ["i32"] } });
  module.addExport("run", run);
  buildFunction(module, run, (builder) => {
    const slots = Object.fromEntries(variables.map((name) => [name, builder.variable("i32", name)]));
    const blocks = program.map((_, index) => (index === 0 ? builder.block : builder.addBlock()));
    const evaluate = (expression: Expression): Value =>
      fold(expression, {
        constant: (value) => builder.i32(value),
        variable: (name) => builder.get(slots[name]),
        binary: (operator, left, right) => builder.op(`i32.${operator}`, [left, right]),
      });
    builder.set(slots.fuel, builder.params[0]);
    for (const [index, { assignments, exit }] of program.entries()) {
      builder.switchTo(blocks[index]);
      for (const [name, value] of assignments) builder.set(slots[name], evaluate(value));
      if (exit.kind === "goto") builder.br(blocks[exit.target]);
      else if (exit.kind === "return") builder.return([evaluate(exit.value)]);
      else if (exit.kind === "if")
        builder.brIf(evaluate(exit.nonzero), blocks[exit.targets[0]], blocks[exit.targets[1]]);
      else {
        const targets = exit.targets.map((target) => blocks[target]);
        builder.brTable(evaluate(exit.index), targets.slice(0, -1), targets[targets.length - 1]);
      }
    }
  });
  return module;
}

export function compileWithReknit(program: Program): Uint8Array {
  return wasmTarget().emit(toIr(program));
}
