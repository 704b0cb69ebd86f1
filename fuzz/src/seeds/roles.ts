// A guess at what real code takes its inputs for, so that the search begins with pointers where pointers are wanted.
import { type Func, type GlobalHandle, type Instruction, integerOf, type Module, type Value } from "@reknit/ir-core";
import { bodiesOf, instructionsOf } from "../walk.js";

export interface Role {
  /** It reaches an address unscaled. */
  readonly isPointer: boolean;
  /** It reaches a branch or an address. */
  readonly matters: boolean;
  /** The constants that it is compared with. */
  readonly hints: readonly number[];
}

type Carrier = Value | GlobalHandle;

export class Roles {
  /** For a parameter, a call's result or a global, the values that it may be given. */
  readonly #sources = new Map<Carrier, Carrier[]>();
  readonly #pointers: ReadonlySet<Carrier>;
  readonly #mattering: ReadonlySet<Carrier>;

  constructor(module: Module) {
    const instructions = bodiesOf(module).flatMap(instructionsOf);
    for (const instruction of instructions) this.#link(instruction);
    const addresses = instructions.flatMap(addressesOf);
    const conditions = instructions.flatMap(({ op, args }) => (op.name.startsWith("br_") ? args : []));
    this.#pointers = this.#closure(addresses, unscaledOperands);
    this.#mattering = this.#closure([...addresses, ...conditions], ({ op, args }) =>
      op.category === "load" || op.calls ? [] : args,
    );
  }

  of(carrier: Carrier): Role {
    const hints = "kind" in carrier && carrier.kind === "global" ? [] : hintsFor(carrier as Value);
    return { isPointer: this.#pointers.has(carrier), matters: this.#mattering.has(carrier), hints };
  }

  #link({ op, imm, args, results, edges }: Instruction): void {
    const flow = (from: Carrier, to: Carrier): void => {
      if (!this.#sources.get(to)?.push(from)) this.#sources.set(to, [from]);
    };
    for (const edge of edges) for (const param of edge.target.params) flow(edge.args[param.index], param);
    if (imm.kind === "global") flow(args[0] ?? imm, results[0] ?? imm);
    if (!op.calls || imm.kind !== "function" || imm.body?.kind !== "ir") return;
    const callee: Func = imm.body;
    for (const param of callee.entry.params) flow(args[param.index], param);
    for (const { terminator } of callee.blocks()) {
      if (terminator.op.name === "return") for (const result of results) flow(terminator.args[result.index], result);
    }
  }

  #closure(roots: readonly Value[], operandsOf: (instruction: Instruction) => readonly Value[]): Set<Carrier> {
    const reached = new Set<Carrier>(roots);
    for (const carrier of reached) {
      const instruction = "instruction" in carrier ? carrier.instruction : undefined;
      for (const source of this.#sources.get(carrier) ?? []) reached.add(source);
      for (const operand of instruction ? operandsOf(instruction) : []) reached.add(operand);
    }
    return reached;
  }
}

function addressesOf({ op, imm, args }: Instruction): readonly Value[] {
  if (op.name === "memory.copy") return args.slice(0, 2);
  return imm.kind === "access" || op.name === "memory.fill" ? args.slice(0, 1) : [];
}

function unscaledOperands({ op, args }: Instruction): readonly Value[] {
  if (op.category === "select") return args.slice(0, 2);
  if (op.operation === "add" || op.name === "i32.wrap_i64" || op.name === "i64.extend_i32_u") return args;
  const isAligning = op.operation === "and" && (lowWordOf(args[1]) ?? 0) < 0;
  return op.operation === "sub" || isAligning ? args.slice(0, 1) : [];
}

function lowWordOf(value: Value | undefined): number | undefined {
  const integer = integerOf(value);
  return integer === undefined ? undefined : Number(BigInt.asIntN(32, integer));
}

/** Sees through one addition or mask, as the range test of a `switch` has. */
function hintsFor(value: Value, depth = 0): number[] {
  return value.uses().flatMap(({ user }) => {
    if (user.kind !== "instruction") return [];
    const { op, imm, args, results } = user;
    const constant = lowWordOf(args[1]) ?? lowWordOf(args[0]);
    if (imm.kind === "cases") return [...imm.cases.slice(0, 64).keys()];
    if (op.category === "comparison") return [constant ?? 0];
    const sign = { add: 1, sub: -1, and: 0 }[op.operation];
    if (depth > 0 || constant === undefined || sign === undefined || results.length === 0) return [];
    return hintsFor(results[0], 1).map((hint) => (hint - sign * constant) | 0);
  });
}
