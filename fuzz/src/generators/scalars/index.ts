// Redundant loads, stores, arithmetic and tests, beside ones that only look redundant.
import { PAGE } from "../../case/memory.js";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { Accesses } from "./accesses.js";
import { Algebra, EDGES } from "./algebra.js";

const aims = { simplify: { minGain: 0 } };

/** Two pointers that are apart, equal or overlapping, at the end of memory, or just below its start. */
function drawPointers(random: Random): number[] {
  const pointer = (usual: number): number =>
    random.weighted([
      [12, usual],
      [2, 64],
      [3, PAGE - random.pick([4, 8, 12, 16, 1, 0])],
      [2, -random.pick([4, 8, 1, 16])],
    ]);
  const first = pointer(256);
  return [first, random.chance(0.5) ? first + random.pick([0, 4, -4, 1, -1, 8]) : pointer(512)];
}

export const stores: Generator = {
  name: "stores",
  aims,
  generate(random) {
    const scaffold = new Scaffold(random);
    scaffold.defineRun(["p", "q", "bits"], (code) => new Accesses(random, code).write(random));
    const calls = random.list("calls", 6, 10, (choice) => ({
      name: "run",
      args: [...drawPointers(choice), choice.word()],
    }));
    return { module: scaffold.module, calls, fill: "random" };
  },
};

export const algebra: Generator = {
  name: "algebra",
  aims,
  generate(random) {
    const scaffold = new Scaffold(random);
    const constants = scaffold.defineRun(["x", "y", "z"], (code) => new Algebra(code).write(random));
    const near = [...constants, ...constants, ...constants, 0, -1, -(2 ** 31)];
    const calls = random.list("calls", 12, 20, (choice) => {
      const number = (): number =>
        choice.chance(0.2)
          ? choice.word()
          : (choice.pick(choice.chance(0.3) ? EDGES : near) + choice.pick([0, 1, -1])) | 0;
      const x = number();
      return { name: "run", args: [x, choice.chance(0.2) ? x : number(), number()] };
    });
    return { module: scaffold.module, calls, fill: "random" };
  },
};
