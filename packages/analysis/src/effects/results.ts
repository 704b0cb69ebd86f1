// Which functions return the same integer every time, as those that report a failure often do.
import { type Constant, type FunctionHandle, type Module, sameImmediate } from "@reknit/ir-core";
import { bodyBytes } from "../code-size.js";

/** An `i32` or an `i64`. */
export type IntegerConstant = Constant & { readonly kind: "i32" | "i64" };

/** Reading a callee is dear, and a large one seldom has just one result. */
const MAX_BYTES = 1024;
const MAX_FUNCTIONS = 4;

/** What one function's own code returns: this constant, or what these callees do. */
interface Returns {
  readonly constant: IntegerConstant | undefined;
  readonly callees: readonly FunctionHandle[];
}

/** Valid for one revision of a module. */
export class Results {
  readonly #returns = new Map<FunctionHandle, Returns | undefined>();

  constructor(private readonly module: Module) {}

  fixedResult(root: FunctionHandle): IntegerConstant | undefined {
    const reached = new Set([root]);
    let result: IntegerConstant | undefined;
    for (const handle of reached) {
      if (!this.#returns.has(handle)) this.#returns.set(handle, this.#gather(handle));
      const returns = this.#returns.get(handle);
      if (returns === undefined || reached.size > MAX_FUNCTIONS) return undefined;
      result ??= returns.constant;
      if (returns.constant !== undefined && result?.value !== returns.constant.value) return undefined;
      for (const callee of returns.callees) reached.add(callee);
    }
    return result;
  }

  #gather(handle: FunctionHandle): Returns | undefined {
    const fn =
      handle.type.results.length === 1 && bodyBytes(handle) <= MAX_BYTES ? this.module.read(handle) : undefined;
    if (fn === undefined) return undefined;
    let constant: IntegerConstant | undefined;
    const callees: FunctionHandle[] = [];
    for (const { terminator } of fn.blocks()) {
      const isTailCall = terminator.op.calls && terminator.op.ends === "always";
      if (!isTailCall && terminator.op.name !== "return") continue;
      const source = isTailCall ? terminator : terminator.args[0].instruction;
      if (source === undefined) return undefined;
      const { op, imm } = source;
      if (op.calls && imm.kind === "function") callees.push(imm);
      else if ((imm.kind === "i32" || imm.kind === "i64") && sameImmediate(imm, constant ?? imm)) constant = imm;
      else return undefined;
    }
    return { constant, callees };
  }
}
