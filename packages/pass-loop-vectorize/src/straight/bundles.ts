// Grows bundles of like operations up from the values that a group of stores writes:
//
//   a[0] = b[0] * x + c[1]
//   a[1] = c[0] + x * b[1]     =>     a[0..1] = b[0..1] * splat(x) + shuffle(c[0..1])
//
// A lane holds the low bytes of its value, so lanes stay as narrow as the store until an operation needs the rest.
import {
  type Instruction,
  type Operator,
  type OperatorName,
  operatorFor,
  operators,
  type Value,
} from "@reknit/ir-core";
import { scalarCycles, vectorCycles } from "./costs.js";
import { lineUp } from "./operands.js";
import { extend, Packer, permute, scalarConstant } from "./packing.js";
import type { Run, RunAccess } from "./runs.js";
import { type Matrix, transpose } from "./transpose.js";
import {
  definitionOf,
  integerShapes,
  isVector,
  type Lane,
  laneOf,
  type Vector,
  vector,
  type Width,
  widthOf,
} from "./vector.js";

const MAX_DEPTH = 64;
const MAX_BUNDLES = 600;

/** The low bits of their results depend on the low bits of their operands alone. */
const NARROWABLE = new Set(["add", "sub", "mul", "and", "or", "xor"]);
const SHIFTS = new Set(["shl", "shr", "rotl", "rotr"]);

/** How many low bytes of its operand each conversion leaves as they are. */
const keptBytes: Readonly<Record<string, Width | undefined>> = {
  extend8: 1,
  extend16: 2,
  extend32: 4,
  extend_i32: 4,
  wrap_i64: 4,
  reinterpret_i32: 4,
  reinterpret_f32: 4,
  reinterpret_i64: 8,
  reinterpret_f64: 8,
};

const twoLaneConversions: Partial<Record<OperatorName, OperatorName>> = {
  "f64.promote_f32": "f64x2.promote_low_f32x4",
  "f32.demote_f64": "f32x4.demote_f64x2_zero",
  "f64.convert_i32_s": "f64x2.convert_low_i32x4_s",
};

/** The instruction of each lane. One without is given the operation's identity as its other operand. */
type Members = readonly (Instruction | undefined)[];

export interface Bundling {
  /** Whether to compute every bundle that can be, whatever it costs. */
  readonly isForced: boolean;
  /** Their rows are made by columns. */
  readonly matrices?: readonly Matrix[];
  /** Whether to stop at each bundle of unlike operations. */
  readonly isProbe?: boolean;
}

const keyOf = (lanes: readonly Lane[], width: Width): string =>
  `${width} ${lanes.map((lane) => (typeof lane === "bigint" ? lane : `%${lane.id}`))}`;

export class Bundler {
  /** The bundles of four unlike operations that it has met, which may be the rows of a matrix. */
  readonly unlike: Value[][] = [];
  readonly #matrices = new Map<string, Matrix>();
  readonly #packer: Packer;
  readonly #bundles = new Map<string, Vector>();
  readonly #netCycles = new Map<Vector, number>();
  #depth = 0;

  constructor(
    private readonly run: Run,
    private readonly settings: Bundling,
  ) {
    this.#packer = new Packer(run);
    for (const matrix of settings.matrices ?? []) for (const row of matrix) this.#matrices.set(keyOf(row, 4), matrix);
  }

  /** A vector whose first lanes hold the low `width` bytes of these, which have at least as many. */
  bundle(lanes: readonly Lane[], width: Width): Vector {
    const key = keyOf(lanes, width);
    const matrix = this.#matrices.get(key);
    if (matrix !== undefined) this.#transpose(matrix);
    let best = this.#bundles.get(key);
    if (best !== undefined) return best;
    best = this.#packer.insert(lanes, width);
    if (this.#depth < MAX_DEPTH && this.#bundles.size < MAX_BUNDLES) {
      this.#depth++;
      const computed = this.#compute(lanes, width);
      this.#depth--;
      if (computed !== undefined && (this.settings.isForced || this.#net(computed) <= this.#net(best))) best = computed;
    }
    this.#bundles.set(key, best);
    return best;
  }

  #transpose(matrix: Matrix): void {
    for (const row of matrix) this.#matrices.delete(keyOf(row, 4));
    const columns = matrix.map((_, column) =>
      this.bundle(
        matrix.map((row) => row[column]),
        4,
      ),
    );
    const net = columns.reduce((sum, column) => sum + this.#net(column), 0) / 4 + 1;
    for (const [index, row] of transpose(columns).entries()) {
      this.#bundles.set(keyOf(matrix[index], 4), row);
      this.#netCycles.set(row, net);
    }
  }

  #compute(lanes: readonly Lane[], width: Width): Vector | undefined {
    const members = this.#membersOf(lanes);
    const accesses = members.map((member) => member && this.run.accesses.get(member));
    if (accesses.every((access) => access !== undefined)) return this.#packer.load(accesses as RunAccess[], width);
    const values = lanes.filter((lane) => typeof lane !== "bigint");
    if (lanes.every((lane) => lane === lanes[0]) || values.some(({ type }) => type !== values[0].type))
      return undefined;
    const [op, other] = commonestOperators(members);
    if (op === undefined) return undefined;
    const count = (wanted: Operator): number => members.filter((member) => member?.op === wanted).length;
    const isUniform = count(op) === lanes.length;
    if (!isUniform && width === 4 && lanes.length === 4 && members.every(Boolean) && widthOf(values[0]) === 4) {
      this.unlike.push(values);
      if (this.settings.isProbe) return undefined;
    }
    const alternates = other !== undefined && count(op) + count(other) === lanes.length && isAddAndSub(op, other);
    const isPaddable = op.identity !== undefined && 2 * count(op) >= lanes.length;
    if (!isUniform && !alternates && !isPaddable) return undefined;

    const taken = alternates ? members : members.map((member) => (member?.op === op ? member : undefined));
    const replaces = taken.filter((member) => member !== undefined);
    const full = widthOf(replaces[0].results[0]);
    if (width <= (keptBytes[op.operation] ?? 0))
      return this.bundle(
        replaces.map(({ args }) => laneOf(args[0])),
        width,
      );
    const made = alternates
      ? this.#alternate(replaces, width, op, other)
      : this.#operation(op, lanes, taken, width, full);
    if (made === undefined) return width < full ? this.#truncate(lanes, width, full) : undefined;
    // An extension may have become part of its load.
    if (made.group !== undefined) return made;
    return { ...made, replaces, isExact: width === full && replaces.length === lanes.length };
  }

  #operation(op: Operator, lanes: readonly Lane[], members: Members, width: Width, full: Width): Vector | undefined {
    const operand = (index: number): Lane[] =>
      members.map((member, lane) =>
        member ? laneOf(member.args[index]) : index === 0 ? lanes[lane] : BigInt(op.identity as number),
      );
    if (op.isInteger && SHIFTS.has(op.operation)) return this.#shift(op, operand(0), operand(1), width, full);
    if (op.category === "select") return this.#select(members as Instruction[], width);
    if (op.category === "comparison") {
      const mask = this.#mask(lanes, width);
      return mask && vector(operatorFor(integerShapes[width], "neg"), [mask]);
    }
    if (op.category === "conversion" && op.lanewise === undefined) return this.#convert(op, operand(0), width, full);
    const lanewise = lanewiseAt(op, width, full);
    if (lanewise === undefined) return undefined;
    if ((members.find(Boolean) as Instruction).args.length === 1)
      return vector(lanewise, [this.bundle(operand(0), width)]);
    const [left, right] = [operand(0), operand(1)];
    const sides = lineUp(
      this.run,
      left.map((each, lane) => ({ op, operands: [each, right[lane]] })),
    );
    return vector(
      lanewise,
      sides.map((side) => this.bundle(side, width)),
    );
  }

  /** Both operations on all lanes, and a blend. */
  #alternate(members: readonly Instruction[], width: Width, ...ops: Operator[]): Vector | undefined {
    const pairs = members.map(({ op, args }) => ({ op, operands: args.map(laneOf) }));
    const inputs = lineUp(this.run, pairs).map((side) => this.bundle(side, width));
    const both = ops
      .flatMap((op) => lanewiseAt(op, width, widthOf(members[0].results[0])) ?? [])
      .map((op) => vector(op, inputs));
    if (both.length < 2) return undefined;
    return permute(
      members.map(({ op }, lane) => ({ vector: both[ops.indexOf(op)], byte: lane * width })),
      width,
    );
  }

  /** A vector shifts all lanes by one count, which it takes modulo the lane's bits. */
  #shift(op: Operator, values: Lane[], counts: Lane[], width: Width, full: Width): Vector | undefined {
    const shape = integerShapes[width];
    const amounts = counts.flatMap((count) => (typeof count === "bigint" ? count & BigInt(8 * full - 1) : []));
    const isConstant = amounts.length === counts.length;
    const isUniform = isConstant
      ? amounts.every((each) => each === amounts[0])
      : counts.every((each) => each === counts[0]);
    const by = (mnemonic: string, count: Vector["inputs"][number]): Vector =>
      vector(operatorFor(shape, mnemonic), [this.bundle(values, width), count]);
    if (op.operation === "shl" && isConstant) {
      if (isUniform && amounts[0] < 8 * width) return by("shl", scalarConstant(amounts[0]));
      const multiply = operatorAt(width, "mul");
      const factors = this.#packer.constant(
        amounts.map((amount) => 1n << amount),
        width,
      );
      return multiply && vector(multiply, [this.bundle(values, width), factors]);
    }
    if (!isUniform || width !== full) return undefined;
    const [count] = counts;
    if (op.operation === "shl" || op.operation === "shr") {
      if (typeof count === "bigint") return by(op.mnemonic, scalarConstant(amounts[0]));
      return by(op.mnemonic, full === 8 ? vector("i32.wrap_i64", [count]) : count);
    }
    if (!isConstant) return undefined;
    const left = op.operation === "rotl" ? amounts[0] : BigInt(8 * full) - amounts[0];
    return vector("v128.or", [by("shl", scalarConstant(left)), by("shr_u", scalarConstant(BigInt(8 * full) - left))]);
  }

  #convert(op: Operator, operands: Lane[], width: Width, full: Width): Vector | undefined {
    const kept = keptBytes[op.operation];
    const shape = integerShapes[width];
    if (op.operation === "extend_i32") return extend(this.bundle(operands, 4), 4, 8, op.signedness === "signed");
    if (kept !== undefined) {
      const count = scalarConstant(BigInt(8 * (width - kept)));
      const raised = vector(operatorFor(shape, "shl"), [this.bundle(operands, width), count]);
      return vector(operatorFor(shape, "shr_s"), [raised, count]);
    }
    const name = twoLaneConversions[op.name];
    const fits = name !== undefined && width === full && operands.length === 2;
    return fits ? vector(name, [this.bundle(operands, full === 4 ? 8 : 4)]) : undefined;
  }

  #select(members: readonly Instruction[], width: Width): Vector | undefined {
    const operand = (index: number): Lane[] => members.map(({ args }) => laneOf(args[index]));
    const nonzero = (): Vector | undefined =>
      width === 4 ? vector("i32x4.ne", [this.bundle(operand(2), 4), this.#packer.constant([0n], 4)]) : undefined;
    const mask = width < widthOf(members[0].results[0]) ? undefined : (this.#mask(operand(2), width) ?? nonzero());
    return mask && vector("v128.bitselect", [this.bundle(operand(0), width), this.bundle(operand(1), width), mask]);
  }

  /** All ones in each lane whose comparison holds. */
  #mask(tests: readonly Lane[], width: Width): Vector | undefined {
    const members = this.#membersOf(tests);
    const [first] = members;
    const lanewise = first?.op.category === "comparison" ? first.op.lanewise : undefined;
    if (first === undefined || lanewise === undefined || widthOf(first.args[0]) !== width) return undefined;
    if (!members.every((member): member is Instruction => member?.op === first.op)) return undefined;
    const sides = [0, 1].map((index) =>
      this.bundle(
        members.map(({ args }) => laneOf(args[index])),
        width,
      ),
    );
    return { ...vector(lanewise, sides), replaces: members };
  }

  /** Computes whole values, in as many vectors as they take, and keeps their low bytes. */
  #truncate(lanes: readonly Lane[], width: Width, full: Width): Vector {
    const count = 16 / full;
    const sources = lanes.map((_, lane) => {
      const first = lane - (lane % count);
      return { vector: this.bundle(lanes.slice(first, first + count), full), byte: (lane - first) * full };
    });
    return permute(sources, width);
  }

  #membersOf(lanes: readonly Lane[]): Members {
    return lanes.map(definitionOf).map((each) => (each && this.run.positions.has(each) ? each : undefined));
  }

  /** Its cycles less those that it replaces, with its share of its inputs'. This only chooses; the plan counts exactly. */
  #net(node: Vector): number {
    let net = this.#netCycles.get(node);
    if (net !== undefined) return net;
    net = vectorCycles(node);
    for (const instruction of new Set(node.replaces)) net -= scalarCycles(instruction);
    for (const input of new Set(node.inputs)) {
      if (isVector(input)) net += this.#net(input) / Math.max(1, input.replaces?.[0].results[0].useCount ?? 1);
    }
    this.#netCycles.set(node, net);
    return net;
  }
}

function commonestOperators(members: Members): Operator[] {
  const counts = new Map<Operator, number>();
  for (const member of members) if (member) counts.set(member.op, (counts.get(member.op) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([op]) => op);
}

function isAddAndSub(a: Operator, b: Operator): boolean {
  return (a.isInteger || a.isFloat) && [a, b].every(({ operation }) => operation === "add" || operation === "sub");
}

/** The vector operator for lanes of `width` bytes, which hold part or all of results of `full` bytes. */
function lanewiseAt(op: Operator, width: Width, full: Width): Operator | undefined {
  if (width === full) return op.lanewise;
  if (!op.isInteger || !NARROWABLE.has(op.operation)) return undefined;
  return op.lanewise?.type === "v128" ? op.lanewise : operatorAt(width, op.mnemonic);
}

function operatorAt(width: Width, mnemonic: string): Operator | undefined {
  return operators[`${integerShapes[width]}.${mnemonic}` as OperatorName];
}
