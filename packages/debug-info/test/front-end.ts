import { buildFunction, Module } from "@reknit/ir-core";

/** What is left of compiled/sum.c and ratio.c without the loop, with their lines. */
export function frontEnd() {
  const module = new Module();
  module.addMemory({ min: 1n });
  const ratio = module.addFunction({ name: "ratio", type: { params: ["i32", "i32"], results: ["i32"] } });
  buildFunction(module, ratio, (builder) => {
    builder.setSource({ file: "ratio.c", line: 3 });
    builder.return([builder.op("i32.div_s", builder.params)]);
  });
  const sum = module.addFunction({ name: "sum", type: { params: ["i32", "i32", "i32"], results: ["i32"] } });
  buildFunction(module, sum, (builder) => {
    builder.setSource({ file: "sum.c", line: 4, column: 10 });
    const item = builder.load("i32.load", builder.params[0]);
    builder.setSource({ file: "sum.c", line: 10, column: 14 });
    builder.return(builder.call(ratio, [item, builder.params[2]]));
  });
  module.addExport("sum", sum);
  return module;
}
