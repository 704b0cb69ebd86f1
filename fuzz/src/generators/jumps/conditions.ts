// Conditions on a few subjects with a few limits, so that one often decides another, and as often just fails to.
import type { OperatorName, Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";

const RELATIONS = ["eq", "ne", "lt_u", "lt_s", "le_u", "le_s", "gt_u", "gt_s", "ge_u", "ge_s"] as const;
const LOADS = ["i32.load", "i32.load8_u", "i32.load8_s", "i32.load16_u"] as const;
export const LIMITS = [0, 1, 2, 3, -1, 0x7fffffff, -0x80000000, 255, 256, 128];

/** What a program's conditions look at. */
export class Subjects {
  readonly x: Variable;
  readonly y: Variable;
  readonly flag: Variable;
  /** Two addresses, which may be one. */
  readonly pointers: readonly [Value, Value];
  readonly #favourites: readonly string[];
  readonly #limit: number;
  readonly #load: (typeof LOADS)[number];

  constructor(
    random: Random,
    private readonly code: Code,
    [x, y, pointer]: readonly Value[],
  ) {
    this.x = code.local(x, "x");
    this.y = code.local(y, "y");
    this.flag = code.variable("i32", "flag");
    this.pointers = [code.i32(64), pointer];
    this.#favourites = random.list("subjects", 1, 2, (choice) => choice.pick(["flag", "x", "pair", "global", "field"]));
    this.#limit = random.pick(LIMITS);
    this.#load = random.pick(LOADS);
  }

  /** One of the kinds of subject that this program tests. */
  kind(random: Random): string {
    return random.pick(this.#favourites);
  }

  /** At or next to the limit that this program uses. */
  limit(random: Random): number {
    return random.chance(0.25) ? random.int(0, 3) : (this.#limit + random.pick([0, 0, 1, -1])) | 0;
  }

  /** The subject itself, or one operation away. */
  value(random: Random, kind = this.kind(random)): Value {
    const { code } = this;
    const plain = this.#read(random, kind);
    const op = random.weighted<OperatorName | undefined>([
      [12, undefined],
      [1, "i32.add"],
      [1, "i32.sub"],
      [1, "i32.and"],
      [1, "i32.or"],
    ]);
    return op === undefined ? plain : code.apply(op, plain, random.pick([1, 2, 3, this.#limit]));
  }

  condition(random: Random, depth = 0): Value {
    const { code } = this;
    const form = random.weighted([
      [3, "nonzero"],
      [8, "compare"],
      [2, "wide"],
      [depth < 2 ? 1 : 0, "i32.eqz"],
      [depth < 1 ? 1 : 0, "i32.and"],
      [depth < 1 ? 1 : 0, "i32.or"],
    ]);
    if (form === "nonzero") return this.value(random);
    if (form === "i32.eqz") return code.apply(form, this.condition(random, depth + 1));
    if (form === "i32.and" || form === "i32.or") {
      return code.apply(form, this.condition(random, depth + 1), this.condition(random, depth + 1));
    }
    const kind = this.kind(random);
    const operands = [this.value(random, kind), kind === "pair" ? code.get(this.y) : code.i32(this.limit(random))];
    if (random.chance(0.25)) operands.reverse();
    const relation = random.pick(RELATIONS);
    if (form === "compare") return code.op(`i32.${relation}`, operands);
    const extension = random.pick(["i64.extend_i32_u", "i64.extend_i32_s"]);
    return code.op(
      `i64.${relation}`,
      operands.map((operand) => code.op(extension, [operand])),
    );
  }

  #read(random: Random, kind: string): Value {
    const { code } = this;
    if (kind === "global") return code.op("global.get", [], code.scaffold.global("i32", "mode"));
    if (kind !== "field") return code.get(kind === "flag" ? this.flag : this.x);
    const op = random.chance(0.15) ? random.pick(LOADS) : this.#load;
    return code.read(op, { term: this.pointers[0], offset: random.chance(0.1) ? 5 : 4 });
  }
}
