// General structured code over the whole operator table, with calls, tables and nested exception handlers.
import type { Generator } from "../generator.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { groups } from "./instructions.js";
import { type Dialect, StatementWriter } from "./statements.js";

export const operators: Generator = {
  name: "operators",
  weight: 10,
  generate(random) {
    const scaffold = new Scaffold(random);
    const { integers, effects, scalar, vectors, bulk, atomics, wide, relaxed } = groups;
    const extras = random.list("groups", 0, 3, (choice) =>
      choice.pick([scalar, scalar, wide, vectors, vectors, vectors, vectors, bulk, bulk, atomics, relaxed]),
    );
    const dialect: Dialect = { groups: [integers, effects, ...extras], throws: random.chance(0.3), callees: [] };
    random.list("callees", 0, random.chance(0.3) ? 2 : 0, (choice, index) => {
      const callee = scaffold.define(`callee${index}`, { params: ["i32", "i32"], results: ["i32"] }, (code) =>
        new StatementWriter(code, dialect).writeFunction(choice, 5),
      );
      dialect.callees.push(callee);
    });
    scaffold.defineRun(["x", "y"], (code) => new StatementWriter(code, dialect).writeFunction(random.part("run"), 20));
    const calls = random.list("calls", 4, 4, (choice) => ({
      name: "run",
      args: [0, 1].map(() => (choice.chance(0.5) ? choice.word() : choice.int(0, 9))),
    }));
    return { module: scaffold.module, calls, fill: random.pick(["random", "random", "small", "f32", "f64"]) };
  },
};
