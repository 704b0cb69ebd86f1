import type { Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "./code.js";
import { constant } from "./elements.js";
import type { DataType } from "./scaffold.js";

/** The variables that outlive the loops. Plan every statement before writing a loop, since they are set right away. */
export class CarriedVariables {
  readonly #variables: Variable[] = [];
  readonly #exact = new Set<Variable>();

  constructor(private readonly code: Code) {}

  /** A new variable, or now and then one that another statement has too. */
  readonly get = (random: Random, type: DataType): Variable => {
    const shared = random.chance(0.15) && this.#variables.find((variable) => variable.type === type);
    return shared || this.add(this.code.local(constant(this.code, type, random.pick([0, 1, 1000])), "total"));
  };

  add(variable: Variable): Variable {
    this.#variables.push(variable);
    return variable;
  }

  /** Has a float shown as an integer, since all NaNs in results count as equal. */
  showBits(variable: Variable): void {
    this.#exact.add(variable);
  }

  /** Ends the function so that every variable shows: the first `i32` as the result, the others in globals. */
  finish(): void {
    const { code } = this;
    const values: Value[] = this.#variables.map((variable) => {
      const value = code.get(variable);
      if (!this.#exact.has(variable)) return value;
      return code.apply(value.type === "f32" ? "i32.reinterpret_f32" : "i64.reinterpret_f64", value);
    });
    const result = values.find(({ type }) => type === "i32") ?? code.i32(0);
    for (const [position, value] of values.entries()) {
      if (value === result) continue;
      code.emit("global.set", [value], code.scaffold.global(value.type as DataType, `result${position}`));
    }
    code.return([result]);
  }
}
