// The variables of one function, and operands of any type from them. There are few, so that references meet.
import {
  type FunctionHandle,
  isRefType,
  operators,
  type RefType,
  refType,
  type Signature,
  signatureOf,
  type Value,
  type ValueType,
  type Variable,
} from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import type { Types } from "./types.js";

export class Values {
  readonly hash: Variable;
  readonly #words: Variable[];
  readonly #references: Variable[] = [];

  /** `methods` are the functions that references may name. */
  constructor(
    random: Random,
    private readonly code: Code,
    private readonly types: Types,
    private readonly methods: readonly FunctionHandle[],
  ) {
    this.hash = code.local(0, "hash");
    this.#words = code.params.filter(({ type }) => type === "i32").map((param) => code.local(param));
    const root = code.op("global.get", [], types.root);
    const given = isRefType(code.params[0].type) ? code.params[0] : root;
    this.#declare(refType(0, false), root);
    this.#declare(refType(0), given);
    this.#declare(refType("any"), given);
    random.list("variables", 1, 4, (choice) => {
      const type = refType(choice.pick([...types.structs, ...types.arrays]).index, choice.chance(0.5));
      this.#declare(type, this.#make(choice, type));
    });
  }

  word(random: Random): Value {
    const { code } = this;
    return random.chance(0.3)
      ? code.i32(random.pick([1, 0, 2, 200, -1, 0x40008000]))
      : code.get(random.pick(this.#words));
  }

  /** An index or a length, which is seldom out of range. */
  small(random: Random): Value {
    const { code } = this;
    return random.chance(0.5)
      ? code.i32(random.int(0, 2))
      : code.apply("i32.and", this.word(random), random.pick([1, 1, 3]));
  }

  take(random: Random, type: ValueType): Value {
    const { code } = this;
    if (!isRefType(type)) return type === "i32" ? this.word(random) : code.apply("i64.extend_i32_s", this.word(random));
    if (type.nullable && random.chance(0.03)) return code.zero(type);
    const fitting = this.#references.filter((variable) => code.fn.module.isSubtype(variable.type, type));
    return fitting.length === 0 || random.chance(0.15) ? this.#make(random, type) : code.get(random.pick(fitting));
  }

  /** Makes a value matter: a number goes into the hash, and a reference into a variable. */
  keep(random: Random, value: Value): void {
    const { code } = this;
    const { module } = code.fn;
    if (!isRefType(value.type)) {
      const word = value.type === "i32" ? value : code.apply("i32.wrap_i64", value);
      code.set(this.hash, code.apply("i32.add", code.apply("i32.mul", code.get(this.hash), 31), word));
      if (random.chance(0.3)) code.set(random.pick(this.#words), word);
      return;
    }
    const internal = value.type.heap === "extern" ? code.op("any.convert_extern", [value]) : value;
    const fitting = this.#references.filter(({ type }) => module.isSubtype(internal.type, type));
    code.set(random.pick(fitting), internal);
  }

  #declare(type: RefType, value: Value): void {
    const variable = this.code.variable(type);
    this.code.set(variable, value);
    this.#references.push(variable);
  }

  #make(random: Random, type: RefType): Value {
    const { code, types } = this;
    const { module } = code.fn;
    if (type.heap === "extern")
      return code.op("extern.convert_any", [this.take(random, refType("any", type.nullable))]);
    if (type.heap === types.method.index) return code.op("ref.func", [], random.pick(this.methods));
    const fitting = [...types.structs, ...types.arrays].filter(({ index }) =>
      module.isSubtype(refType(index, false), type),
    );
    if (fitting.length === 0 || (module.isSubtype(refType("i31", false), type) && random.chance(0.3))) {
      return code.op("ref.i31", [this.word(random)]);
    }
    const made = random.pick(fitting);
    if (made.kind === "array") {
      const element = isRefType(made.element.type) ? code.get(this.#references[0]) : this.word(random);
      return code.op("array.new", [element, code.i32(random.int(3, 5))], { kind: "array", type: made });
    }
    const imm = { kind: "struct", type: made } as const;
    const { params } = signatureOf(operators["struct.new"], imm) as Signature;
    const fields = params.map((field) => (isRefType(field) ? code.get(this.#references[0]) : this.take(random, field)));
    return code.op("struct.new", fields, imm);
  }
}
