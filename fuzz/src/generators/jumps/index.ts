// Branches whose way an earlier branch or a constant decides, or nearly does.
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { LIMITS } from "./conditions.js";
import { Machine } from "./machine.js";
import { Statements } from "./statements.js";

const aims = { "jump-threading": { force: true, maxCopy: 16 } };

/** Two numbers at or next to a limit, and an address at or next to the field that is tested. */
function drawSubjects(random: Random): number[] {
  const number = (): number => (random.pick(LIMITS) + random.pick([0, 0, 1, -1])) | 0;
  const x = number();
  return [x, random.chance(0.3) ? x : number(), random.pick([64, 128, 60, 68, 65, 65_532])];
}

export const flags: Generator = {
  name: "flags",
  aims,
  generate(random) {
    const scaffold = new Scaffold(random);
    scaffold.defineRun(["x", "y", "pointer"], (code) => {
      const statements = new Statements(random, code, code.params);
      statements.write(random, "body", 2, 6);
      statements.finish();
    });
    const calls = random.list("calls", 8, 16, (choice) => ({ name: "run", args: drawSubjects(choice) }));
    return { module: scaffold.module, calls };
  },
};

export const dispatchers: Generator = {
  name: "dispatchers",
  aims,
  generate(random) {
    const scaffold = new Scaffold(random);
    const params = ["entry", "budget", "x", "y", "pointer"];
    const count = scaffold.defineRun(params, (code) => new Machine(random, code).write());
    const calls = [...Array(count + 1).keys(), -1].map((entry) => {
      const choice = random.part(`call ${entry}`);
      return { name: "run", args: [entry, choice.int(2, 20), ...drawSubjects(choice)] };
    });
    return { module: scaffold.module, calls };
  },
};
