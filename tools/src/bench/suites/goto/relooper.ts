import binaryen from "binaryen";
import { type Expression, fold, type Program, variables } from "./program.js";

function render(module: binaryen.Module, program: Program): binaryen.ExpressionRef {
  const evaluate = (expression: Expression): binaryen.ExpressionRef =>
    fold(expression, {
      constant: (value) => module.i32.const(value),
      variable: (name) => module.local.get(variables.indexOf(name), binaryen.i32),
      binary: (operator, left, right) => module.i32[operator](left, right),
    });
  const relooper = new binaryen.Relooper(module);
  const blocks = program.map(({ assignments, exit }) => {
    const code = assignments.map(([name, value]) => module.local.set(variables.indexOf(name), evaluate(value)));
    if (exit.kind === "return") code.push(module.return(evaluate(exit.value)));
    const body = module.block(null, code);
    return exit.kind === "switch" ? relooper.addBlockWithSwitch(body, evaluate(exit.index)) : relooper.addBlock(body);
  });
  for (const [index, { exit }] of program.entries()) {
    const from = blocks[index];
    if (exit.kind === "goto") relooper.addBranch(from, blocks[exit.target], 0, 0);
    if (exit.kind === "if") {
      relooper.addBranch(from, blocks[exit.targets[0]], evaluate(exit.nonzero), 0);
      relooper.addBranch(from, blocks[exit.targets[1]], 0, 0);
    }
    if (exit.kind !== "switch") continue;
    for (const target of new Set(exit.targets)) {
      // The default is the branch with no cases.
      const cases = target === exit.targets.at(-1) ? [] : [...exit.targets.keys()];
      const own = cases.filter((position) => exit.targets[position] === target);
      relooper.addBranchForSwitch(from, blocks[target], own, 0);
    }
  }
  return relooper.renderAndDispose(blocks[0], variables.length);
}

/** The Relooper's output as it is, and after Binaryen's `-Os`, which is how it is meant to be used. */
export function compileWithRelooper(program: Program): { plain: Uint8Array; optimized: Uint8Array } {
  const module = new binaryen.Module();
  try {
    // The variables after the parameter, and the Relooper's own label.
    const locals = variables.map(() => binaryen.i32);
    const body = module.block(null, [render(module, program), module.unreachable()]);
    module.addFunction("run", binaryen.i32, binaryen.i32, locals, body);
    module.addFunctionExport("run", "run");
    const plain = module.emitBinary();
    binaryen.setOptimizeLevel(2);
    binaryen.setShrinkLevel(1);
    module.optimize();
    return { plain, optimized: module.emitBinary() };
  } finally {
    module.dispose();
  }
}
