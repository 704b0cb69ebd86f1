// Calls, with constant arguments or not, with handlers or not. Each result leaves its mark on a hash.
import type { FunctionHandle, Immediate, Signature, Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { thrownTags } from "../toolkit/thrower.js";
import { drawTable, ENTRIES } from "./table.js";

export const STEP: Signature = { params: ["i32", "i32"], results: ["i32"] };

type Callee = Extract<Immediate, { kind: "function" | "indirect" }>;

export class CallSites {
  readonly hash: Variable;

  constructor(
    private readonly code: Code,
    readonly callees: readonly FunctionHandle[],
    private readonly options: { readonly usesTable: boolean },
  ) {
    this.hash = code.local(code.params[0], "hash");
  }

  mix(value: Value): void {
    const { code, hash } = this;
    code.set(hash, code.apply("i32.add", code.apply("i32.mul", code.get(hash), 31), value));
  }

  call(random: Random): void {
    this.attempt(random, ...this.#draw(random));
  }

  tailCall(random: Random): void {
    const [callee, args] = this.#draw(random);
    this.code.observe(this.code.get(this.hash));
    this.code.emit(callee.kind === "function" ? "return_call" : "return_call_indirect", args, callee);
  }

  /** Where the module throws at all, the call may catch one tag, or all, or both. */
  attempt(random: Random, callee: Callee, args: readonly Value[]): void {
    const { code } = this;
    const [tag] = code.scaffold.module.tags.length === 0 ? [] : thrownTags(code.scaffold);
    const caught = tag === undefined ? [] : random.pick([[], [tag], [undefined], [tag, undefined]]);
    const handlers = caught.map((each) => code.addHandler(each));
    this.mix(code.call(callee, args, handlers)[0]);
    if (handlers.length === 0) return;
    const join = code.addBlock();
    for (const { block, payload } of handlers) {
      code.br(join);
      code.switchTo(block);
      this.mix(code.apply("i32.add", payload[0] ?? 0, block.id + code.fn.handle.index));
    }
    code.br(join);
    code.switchTo(join);
  }

  #draw(random: Random): [Callee, Value[]] {
    const { code, callees } = this;
    const argument = (): Value => {
      const kind = random.pick(["parameter", "parameter", "constant", "hash"]);
      if (kind === "constant") return code.i32(random.pick([0, 1, 3, 8]));
      return kind === "hash" ? code.apply("i32.and", code.get(this.hash), 15) : random.pick(code.params);
    };
    const args = [argument(), argument()];
    if (!this.options.usesTable || !random.chance(0.35)) return [random.pick(callees), args];

    const { table, change } = code.scaffold.once("dispatch", () =>
      drawTable(random.part("table"), code.scaffold, callees),
    );
    if (change !== undefined) code.when(code.apply("i32.and", code.params[1], 2), () => code.call(change, []));
    const index = (): number => (random.chance(0.85) ? random.int(0, 3) : random.int(4, ENTRIES));
    const word = random.chance(0.3) ? code.i32(index()) : code.apply("i32.and", argument(), random.pick([3, 3, 7]));
    const likely = random.list("likely", 0, 2, (_, rank) => [index(), 0.6 - 0.3 * rank] as const);
    const position = table.addressType === "i64" ? code.apply("i64.extend_i32_u", word) : word;
    return [{ kind: "indirect", table, type: callees[0].type, likely }, [...args, position]];
  }
}
