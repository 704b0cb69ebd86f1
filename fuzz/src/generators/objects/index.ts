// Structs, arrays, casts and calls through references, as a language with classes compiles to.

import type { FunctionHandle } from "@reknit/ir-core";
import { eagerChr } from "../branches/eager.js";
import type { Generator } from "../generator.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { StatementWriter } from "./statements.js";
import { declareTypes } from "./types.js";

export const objects: Generator = {
  name: "objects",
  weight: 4,
  aims: { simplify: { minGain: 0 }, inline: { force: true }, "jump-threading": { force: true }, chr: eagerChr },
  generate(random) {
    const scaffold = new Scaffold(random);
    const types = declareTypes(scaffold.module);
    const methods: FunctionHandle[] = [];
    random.list("methods", 0, 3, (choice, index) => {
      const method = scaffold.define(`method${index}`, types.method, (code) =>
        new StatementWriter(choice, code, types, [...methods]).writeMethod(choice),
      );
      methods.push(method);
    });
    const body = random.part("run");
    scaffold.defineRun(["x", "y"], (code) => new StatementWriter(body, code, types, methods).writeRun(body));
    const calls = random.list("calls", 4, 6, (choice) => ({
      name: "run",
      args: [0, 1].map(() => choice.pick([1, 0, 2, 3, 4, 5, 200, -1])),
    }));
    return { module: scaffold.module, calls };
  },
};
