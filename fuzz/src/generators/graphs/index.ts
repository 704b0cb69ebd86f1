// Arbitrary control-flow graphs: irreducible ones, and ones whose handlers lead anywhere.
import type { Generator } from "../generator.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { GraphWriter } from "./writer.js";

export const graphs: Generator = {
  name: "graphs",
  weight: 12,
  generate(random) {
    const scaffold = new Scaffold(random);
    scaffold.defineRun(["seed", "budget"], (code) => new GraphWriter(random, code).write());
    const calls = random.list("calls", 5, 5, (choice) => ({ name: "run", args: [choice.word(), choice.int(3, 30)] }));
    return { module: scaffold.module, calls };
  },
};
