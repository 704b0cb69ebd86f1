// Writes one copy of a statement, as scalar code or in lanes, and keeps the scalars in locals.
import type { Builder, Instruction, Value, Variable } from "@reknit/ir-core";
import type { ClosedRegion, Dimension, Input, Reference, Scalar, Statement } from "../model/nest.js";
import { copyRegion } from "../model/regions.js";
import type { Lowered } from "../schedule/lower.js";
import type { Plan } from "../schedule/plan.js";
import type { Promotion, Promotions } from "../schedule/promotions.js";
import type { VectorPlan } from "../schedule/vectors.js";
import { type AddressingMode, keyOf, type Pointers } from "./pointers.js";
import { type Address, addressOf, ahead, expand, type Instance, type Position, shifted } from "./position.js";

/** An access that may go to a local. */
export interface Touch {
  readonly access: Instruction;
  readonly promotion: Promotion;
  /** Accesses of one stream are the difference of their offsets apart. */
  readonly stream: string;
  readonly offset: bigint;
}

/** What the innermost loop around some code gives it. */
export interface Surroundings {
  readonly pointers?: Pointers;
  readonly promotions?: Promotions;
  /** Collects the accesses of those. */
  readonly touches?: Touch[];
  leaveIf?(test: Value, at: Position): void;
}

export class StatementWriter {
  readonly #locals = new Map<Scalar, Map<string, Variable[]>>();

  constructor(
    private readonly plan: Plan,
    private readonly builder: Builder,
  ) {}

  write({ statement, at, lanes }: Instance, around: Surroundings = {}): void {
    if (lanes !== undefined) {
      this.#writeLanes(statement, at, lanes, around);
      return;
    }
    const { region, outputs } = this.#lowered(statement);
    for (const [index, value] of this.region(region, at, around).entries())
      this.#set(outputs[index], at, "scalar", [value]);
  }

  /** Gives the region's results. */
  region(region: ClosedRegion, at: Position, around: Surroundings = {}): Value[] {
    const { builder } = this;
    return copyRegion(region, {
      builder,
      input: (input, type) => this.#input(input, type, at),
      access: (reference, operands) => {
        const { op, imm, access, pattern } = reference;
        builder.offset = pattern.instruction.offset;
        if (access === undefined) return builder.emit(op, operands, imm);
        const address = addressOf(reference, at);
        const { base, offset } = this.#locate(reference, address, at, around);
        return noted(builder.emit(op, [base, ...operands], { ...imm, offset }), reference, address, around);
      },
    });
  }

  read(scalar: Scalar, at: Position): Value {
    return this.#get(scalar, at, "scalar")?.[0] ?? this.builder.get(this.#declare(scalar, at, "scalar", [scalar])[0]);
  }

  /** Runs `write` while the statements' carried scalars are spread over accumulators. */
  withAccumulators(statements: readonly Statement[], at: Position, write: () => void): void {
    const carried = statements.flatMap((statement) => {
      const vector = this.plan.vectors.get(statement);
      const { outputs } = this.#lowered(statement);
      return outputs.flatMap((scalar, output) =>
        vector?.outputs[output] === "carried" ? [{ scalar, output, lanes: vector.lanes }] : [],
      );
    });
    for (const { scalar, output, lanes } of carried)
      this.#set(scalar, at, "vector", lanes.spread(this.builder, output, this.read(scalar, at)));
    write();
    for (const { scalar, output, lanes } of carried)
      this.#set(scalar, at, "scalar", [lanes.gather(this.builder, output, this.#get(scalar, at, "vector") as Value[])]);
  }

  #writeLanes(statement: Statement, at: Position, dimension: Dimension, around: Surroundings): void {
    const { builder } = this;
    const { region, outputs, mayLeave } = this.#lowered(statement);
    const vector = this.plan.vectors.get(statement) as VectorPlan;
    const results = vector.lanes.write({
      builder,
      input: (index) => {
        const [input, { kind }, { type }] = [
          region.inputs[index],
          vector.inputs[index],
          region.body.entry.params[index],
        ];
        if (input.kind === "scalar" && kind !== "uniform") return this.#get(input.scalar, at, "vector") as Value[];
        const value = this.#input(input, type, at);
        if (input.kind !== "index" || kind !== "linear") return [value];
        const step = input.polynomial
          .atIteration(dimension.loop, 1)
          .minus(input.polynomial.atIteration(dimension.loop, 0));
        return [value, this.#input({ kind: "index", polynomial: step }, type, at)];
      },
      access: (access, lane, bytes, write) => {
        const reference = region.references.get(access) as Reference;
        const own = ahead(at, dimension, lane);
        const { polynomial, rowIndex } = addressOf(reference, own);
        const address = { polynomial: polynomial.plus(bytes), rowIndex };
        const { base, offset } = this.#locate(reference, address, own, around);
        const made = write(base, offset);
        // A search keeps its accesses in memory, where the original finds them when it takes over.
        return mayLeave ? made : noted(made, reference, address, around);
      },
      leaveIf: (test) => around.leaveIf?.(test, at),
    });
    for (const [index, scalar] of outputs.entries())
      this.#set(scalar, at, vector.outputs[index] === "last" ? "scalar" : "vector", results[index]);
  }

  #lowered(statement: Statement): Lowered {
    return this.plan.lowering.statements.get(statement) as Lowered;
  }

  #input(input: Input, type: Value["type"], at: Position): Value {
    if (input.kind === "index")
      return expand(this.plan.model, this.builder, shifted(input.polynomial, at), type as "i32" | "i64", at);
    return input.kind === "scalar" ? this.read(input.scalar, at) : (input as Input & { kind: "parameter" }).value;
  }

  #locate(reference: Reference, address: Address, at: Position, { pointers }: Surroundings): AddressingMode {
    const type = reference.imm.memory.addressType;
    return (
      pointers?.locate(this.builder, reference, address) ?? {
        base: expand(this.plan.model, this.builder, address.polynomial, type, at, address.rowIndex),
        offset: 0n,
      }
    );
  }

  /** A scalar has locals for each copy of the dimensions in its scope. */
  #keyOf(scalar: Scalar, at: Position, form: "scalar" | "vector"): string {
    return [
      form,
      ...(this.plan.placements.get(scalar)?.scope ?? []).map((dimension) => at.windows.get(dimension)?.ahead),
    ].join();
  }

  #declare(scalar: Scalar, at: Position, form: "scalar" | "vector", like: readonly Scalar[]): Variable[] {
    const byKey = this.#locals.get(scalar) ?? new Map<string, Variable[]>();
    const key = this.#keyOf(scalar, at, form);
    const known = byKey.get(key);
    // Each loop in lanes may hold it in another number of vectors, or in a scalar.
    const fits = known?.length === like.length && known.every(({ type }, index) => type === like[index].type);
    const variables =
      known && (form === "scalar" || fits) ? known : like.map(({ type }) => this.builder.variable(type));
    this.#locals.set(scalar, byKey.set(key, variables));
    return variables;
  }

  #get(scalar: Scalar, at: Position, form: "scalar" | "vector"): Value[] | undefined {
    return this.#locals
      .get(scalar)
      ?.get(this.#keyOf(scalar, at, form))
      ?.map((variable) => this.builder.get(variable));
  }

  #set(scalar: Scalar, at: Position, form: "scalar" | "vector", values: readonly Value[]): void {
    for (const [index, variable] of this.#declare(scalar, at, form, values).entries())
      this.builder.set(variable, values[index]);
  }
}

function noted(access: Instruction, reference: Reference, address: Address, around: Surroundings): Instruction {
  const promotion = around.promotions?.get(reference);
  if (promotion !== undefined)
    around.touches?.push({
      access,
      promotion,
      stream: keyOf(reference, address),
      offset: address.polynomial.constantTerm,
    });
  return access;
}
