// Terms for code that is yet to be weighed and emitted. Multiplying out could make that code dearer, so these keep the
// operators that they were written with, and only questions about them go to their canonical forms.
import {
  type Immediate,
  type MemoryAccess,
  noImmediate,
  type Operator,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import { SearchBudget } from "../budget.js";
import { accessAt, type SymbolicAccess } from "./accesses.js";
import { allOnes, integerOperator, offsetIn, resultType, type Term } from "./term.js";
import { Terms } from "./terms.js";

/** Equal terms are one object, so all reads among them must be of one state. The caller bounds their depth. */
export class VerbatimTerms {
  readonly #terms = new Terms(new SearchBudget(Infinity), false);
  readonly #canonicalForms = new Map<Term, Term>();

  /** A value that is not looked into. */
  leaf(value: Value): Term {
    return this.#terms.leaf(value.type, 0, `${value.id}`);
  }

  constant(type: ValueType, value: bigint): Term {
    return this.#terms.constant(type, value);
  }

  make(op: Operator, type: ValueType, args: readonly Term[], imm: Immediate = noImmediate): Term {
    if (imm.kind === "i32" || imm.kind === "i64") return this.constant(type, BigInt(imm.value));
    return this.#terms.verbatim(op, imm, args, type);
  }

  /** An integer operator by its mnemonic. It is left out if a number for `second` makes it change nothing. */
  apply(mnemonic: string, first: Term, second?: Term | bigint): Term {
    const op = integerOperator(first.type, mnemonic);
    const type = resultType(op, first.type);
    if (second === undefined) return this.make(op, type, [first]);
    if (second === 0n && (mnemonic === "add" || mnemonic === "sub" || mnemonic === "xor")) return first;
    if (second === allOnes(first.type) && mnemonic === "and") return first;
    return this.make(op, type, [first, typeof second === "bigint" ? this.constant(first.type, second) : second]);
  }

  /** An integer as `stem + offset`, under wrapping. Two with one stem differ by a constant. */
  split(term: Term): { stem: Term; offset: bigint } {
    const sum = this.#canonical(term);
    return { stem: this.#terms.stem(sum), offset: offsetIn(sum) };
  }

  access(op: Operator, imm: MemoryAccess, address: Term): SymbolicAccess {
    return accessAt(this.#terms, op, imm, this.#canonical(address));
  }

  #canonical(term: Term): Term {
    if (term.kind !== "apply") return term;
    let form = this.#canonicalForms.get(term);
    if (form === undefined) {
      const args = term.args.map((arg) => this.#canonical(arg));
      form = this.#terms.apply(term.op, term.imm, args, term.type);
      this.#canonicalForms.set(term, form);
    }
    return form;
  }
}
