// A branch on a reference becomes a test, a `br_if`, and on each side a cast to what is known there:
//
//   br_on_cast $l T        br_if (ref.test T x), yes, no
//                     =>   yes: br $l(ref.cast T x)
//                          no:  x, or ref.as_non_null x if T takes null
//
// The casts cannot fail where they stand. That they could elsewhere is what keeps them, and their users, below the test.
import { type Builder, type Instruction, type RefType, refType, type Value } from "@reknit/ir-core";
import type { ReferenceBranch } from "../code/opcodes.js";
import type { ControlFlow } from "./control-flow.js";
import type { ValueStack } from "./value-stack.js";

export class ReferenceBranches {
  private readonly casts: Instruction[] = [];

  constructor(
    private readonly builder: Builder,
    private readonly stack: ValueStack,
    private readonly flow: ControlFlow,
  ) {}

  /** `target` is the type that a `br_on_cast` or its opposite asks for. */
  lift(name: ReferenceBranch, label: number, target: RefType | undefined): void {
    const { builder, stack } = this;
    const value = stack.pop();
    const type = value.type as RefType;
    const nonNull = refType(type.heap, false);
    if (name === "br_on_null" || name === "br_on_non_null" || target === undefined) {
      const isNull = builder.op("ref.is_null", [value]);
      this.branch(label, isNull, name === "br_on_null", value, undefined, nonNull);
    } else {
      const test = target.nullable ? "ref.test_null" : "ref.test";
      const matches = builder.op(test, [value], builder.fn.module.castTo(target.heap));
      this.branch(label, matches, name === "br_on_cast", value, target, target.nullable ? nonNull : type);
    }
  }

  /** No later pass could know that they cannot trap. */
  removeUnusedCasts(): void {
    for (const cast of this.casts.reverse()) {
      if (!cast.isRemoved && !cast.block.isRemoved && cast.results[0].useCount === 0) this.builder.fn.remove(cast);
    }
  }

  /** Branches if the test gives `taken`. Each side has the value with its own type, or without a type drops it. */
  private branch(
    label: number,
    test: Value,
    taken: boolean,
    value: Value,
    ifTrue: RefType | undefined,
    ifFalse: RefType,
  ): void {
    const { builder, stack, flow } = this;
    const [away, next] = [builder.addBlock(), builder.addBlock()];
    builder.brIf(test, taken ? away : next, taken ? next : away);
    const { height } = stack;
    builder.switchTo(away);
    this.push(value, taken ? ifTrue : ifFalse);
    flow.br(label);
    // The branch took its values off the stack, but this side still has them.
    stack.height = height;
    flow.isLive = true;
    builder.switchTo(next);
    this.push(value, taken ? ifFalse : ifTrue);
  }

  private push(value: Value, type: RefType | undefined): void {
    if (type !== undefined) this.stack.push(this.refined(value, type));
  }

  private refined(value: Value, type: RefType): Value {
    const { builder } = this;
    const { module } = builder.fn;
    if (module.isSubtype(value.type, type)) return value;
    const cast = module.isSubtype(value.type, refType(type.heap))
      ? builder.emit("ref.as_non_null", [value])
      : builder.emit(type.nullable ? "ref.cast_null" : "ref.cast", [value], module.castTo(type.heap));
    this.casts.push(cast);
    return cast.results[0];
  }
}
