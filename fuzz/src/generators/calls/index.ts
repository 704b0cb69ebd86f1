// Small functions that call each other, directly and through a table.
import type { FunctionHandle, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import type { Code } from "../toolkit/code.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { defineCallee } from "./callee.js";
import { CallSites } from "./sites.js";

/** Small numbers take the quick exits, and the last two are addresses at the end of memory. */
const WORDS = [8, 0, 1, 2, 3, 5, 12, 64, 255, -1, 65_532, 65_533];

export const calls: Generator = {
  name: "calls",
  weight: 20,
  aims: { inline: { force: true } },
  generate(random) {
    const scaffold = new Scaffold(random);
    const callees: FunctionHandle[] = [];
    random.list("callees", 1, 4, (choice) => callees.push(defineCallee(choice, scaffold, callees)));
    scaffold.defineRun(["x", "y"], (code) => writeRun(random.part("run"), code, callees));
    const args = (choice: Random): number[] => [choice.pick(WORDS), choice.pick(WORDS)];
    return {
      module: scaffold.module,
      calls: random.list("calls", 6, 10, (choice) => ({ name: "run", args: args(choice) })),
    };
  },
};

function writeRun(random: Random, code: Code, callees: readonly FunctionHandle[]): void {
  const sites = new CallSites(code, callees, { usesTable: true });
  const body = (): void => {
    random.list("sites", 1, 4, (choice) => sites.call(choice));
  };
  if (random.chance(0.6)) {
    const trips = code.local(random.int(2, 4), "trips");
    const countDown = (): Value => {
      code.set(trips, code.apply("i32.sub", code.get(trips), 1));
      return code.get(trips);
    };
    code.doWhile(body, countDown);
  } else body();
  if (random.chance(0.15)) sites.tailCall(random.part("tail"));
  else code.return([code.get(sites.hash)]);
}
