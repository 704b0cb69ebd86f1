// Callees that always return one number, and callees that do so on all ways but one.
import type { FunctionHandle } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Scaffold } from "../toolkit/scaffold.js";

const NUMBERS = [1, 1, 0, 2, -1];
const ENDINGS = ["same", "same", "trap", "other", "argument", "call", "tail-call"] as const;

/** A function from `i32` to `i32`. Odd arguments take its second way out. */
export function reporter(random: Random, scaffold: Scaffold, number = random.pick(NUMBERS), depth = 0): FunctionHandle {
  const ending = random.pick(depth < 2 ? ENDINGS : ENDINGS.slice(0, -2));
  const callee = ending.endsWith("call")
    ? reporter(random, scaffold, random.chance(0.5) ? number : Number(!number), depth + 1)
    : undefined;
  const name = `report_${number + 1}_${ending.replace("-", "_")}_${callee?.index ?? ""}`;
  return scaffold.define(name, { params: ["i32"], results: ["i32"] }, (code) => {
    const [word] = code.params;
    code.observe(word);
    code.when(code.apply("i32.and", word, 1), () => {
      const rest = code.apply("i32.shr_u", word, 1);
      if (callee !== undefined && ending === "call") code.return(code.call(callee, [rest]));
      else if (callee !== undefined) code.emit("return_call", [rest], callee);
      else if (ending === "trap") code.unreachable();
      else if (ending === "argument") code.return([code.apply("i32.and", rest, 1)]);
      else code.return([code.i32(ending === "same" ? number : Number(!number))]);
    });
    code.return([code.i32(number)]);
  });
}
