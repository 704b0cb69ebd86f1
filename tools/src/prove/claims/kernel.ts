// A kernel is a piece of scalar code in the notation of the rewrite rules. Claims about an edit that is code, and not a
// table, run the edit on a kernel and compare what comes out with what went in.
//
// An address variable is an array, of which each iteration takes the next element. `a0`, `a1` and so on are the fields
// of one array of records. Any other variable is a parameter.
import {
  type Builder,
  buildFunction,
  type Func,
  type Immediate,
  Module,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import type { RuleExpression } from "@reknit/transform";
import { rule } from "../../../../packages/transform/dist/clean-up/rules/rule.js";
import type { Theorem } from "../claim.js";
import { Execution } from "../meaning/execution.js";
import { widthOf } from "../meaning/operators.js";
import { all, call, equal, join, slice, type Term, variable } from "../terms.js";
import { variableNames } from "./rules.js";

/** Where iteration `n` accesses: at `start + offset + n * stride`. */
export interface Place {
  readonly array: string;
  readonly start: number;
  readonly offset: number;
  readonly stride: number;
}

/** The bytes after each array, which a vector access may read and write back. */
const PADDING = 16;

export class Kernel {
  /** As many as fill a vector with the narrowest elements. */
  readonly iterations: number;
  readonly params: { readonly slot: number; readonly type: ValueType }[] = [];
  /** By the slot of an address. */
  readonly places = new Map<number, Place>();
  readonly #root: RuleExpression;
  readonly #names: readonly string[];
  /** The memory, element by element. */
  readonly #elements: Term[] = [];

  constructor(text: string) {
    this.#root = rule(text, text).match;
    this.#names = variableNames(text);
    const sizes = new Map<number, number>();
    const visit = (part: RuleExpression, accessBytes: number): void => {
      if (part.kind === "operation") for (const arg of part.args) visit(arg, part.op.accessBytes);
      if (part.kind !== "variable") return;
      if (part.type === undefined) sizes.set(part.slot, accessBytes);
      else if (!this.params.some(({ slot }) => slot === part.slot))
        this.params.push({ slot: part.slot, type: part.type });
    };
    visit(this.#root, 0);
    this.iterations = 16 / Math.min(16, ...sizes.values());
    this.#layOut(sizes);
  }

  #layOut(sizes: ReadonlyMap<number, number>): void {
    const names = this.#names;
    const fieldOf = (slot: number): number => Number(names[slot].slice(1));
    let start = 0;
    for (const array of new Set([...sizes.keys()].map((slot) => names[slot][0]))) {
      const members = [...sizes].filter(([slot]) => names[slot][0] === array);
      const [[, size]] = members;
      const fields = 1 + Math.max(...members.map(([slot]) => fieldOf(slot)));
      for (const [slot] of members)
        this.places.set(slot, { array, start, offset: size * fieldOf(slot), stride: size * fields });
      for (let at = 0; at < fields * this.iterations; at++) this.#elements.push(variable(`${array}[${at}]`, 8 * size));
      this.#elements.push(variable(`after ${array}`, 8 * PADDING));
      start += size * fields * this.iterations + PADDING;
    }
  }

  /** A function of the kernel's parameters and then these, in a module of its own. */
  define(
    more: readonly ValueType[],
    build: (builder: Builder) => Value | undefined,
    module = moduleWithMemory(),
  ): Func {
    const type = {
      params: [...this.params.map(({ type }) => type), ...more],
      results: this.#root.type ? [this.#root.type] : [],
    };
    const handle = module.addFunction({ type });
    buildFunction(module, handle, (builder) => builder.return([build(builder) ?? []].flat()));
    return module.lift(handle) as Func;
  }

  /** One iteration, in which equal parts are one value. */
  emit(builder: Builder, addressOf: (slot: number) => Value): Value | undefined {
    const made = new Map<string, Value>();
    const emitPart = (part: RuleExpression): Value => {
      if (part.kind === "literal")
        return once(`${part.type} ${Object.values(part.constant)}`, () => builder.constant(part.constant));
      if (part.kind === "variable") {
        const param = builder.params[this.params.findIndex(({ slot }) => slot === part.slot)];
        return param ?? once(`${part.slot}`, () => addressOf(part.slot));
      }
      const args = part.args.map(emitPart);
      const access: Immediate = { kind: "access", memory: builder.fn.module.memories[0], offset: 0n, align: 1 };
      const key = `${part.op.name} ${args.map(({ id }) => id)}`;
      return once(key, () => builder.emit(part.op, args, part.op.accessBytes > 0 ? access : undefined).results[0]);
    };
    const once = (key: string, make: () => Value): Value => made.get(key) ?? (made.set(key, make()).get(key) as Value);
    return emitPart(this.#root);
  }

  /** All its iterations, one after another. */
  unrolled(): Func {
    return this.define([], (builder) => {
      const iterate = (iteration: number): Value | undefined =>
        this.emit(builder, (slot) => builder.i32(addressIn(this.places.get(slot) as Place, iteration)));
      return Array.from({ length: this.iterations }, (_, iteration) => iterate(iteration)).at(-1);
    });
  }

  /** That a function does what the kernel does. With `unless-trapped`, it must only not trap where the kernel does not. */
  equivalence(edited: Func, traps: "exactly" | "unless-trapped"): Theorem {
    const args = this.params.map(({ slot, type }) => variable(this.#names[slot], widthOf(type)));
    const [before, after] = [this.unrolled(), edited].map((fn) => {
      const execution = new Execution(this.#elements.length > 0 ? { contents: join(this.#elements) } : undefined);
      return { results: execution.call(fn, args), execution };
    });
    let low = 0;
    const elements = this.#elements.map(({ width }) => {
      low += width;
      return equal(
        slice(before.execution.contents, low - width, width),
        slice(after.execution.contents, low - width, width),
      );
    });
    const { survival } = before.execution;
    const results = before.results.map((result, at) => call("=>", all(survival), equal(result, after.results[at])));
    const goals = [equal(before.execution.trap, after.execution.trap), ...results, ...elements];
    return { premises: traps === "exactly" ? [] : survival, goals };
  }
}

export const addressIn = ({ start, offset, stride }: Place, iteration: number): number =>
  start + offset + iteration * stride;

function moduleWithMemory(): Module {
  const module = new Module();
  module.addMemory({ min: 1n });
  module.allow(["simd128"]);
  return module;
}
