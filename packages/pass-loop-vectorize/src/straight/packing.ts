// The vectors that move data into lanes: constants, splats, inserts, loads and shuffles.
import { constantOf, type Operator, type OperatorName, operatorFor, operators, type Value } from "@reknit/ir-core";
import { bytesOf, findGroups, type Group, isGroup } from "./groups.js";
import type { Run, RunAccess } from "./runs.js";
import { integerShapes, type Lane, type Vector, vector, type Width, widthOf } from "./vector.js";

/** Where a lane's bytes are to be found. */
export interface Source {
  readonly vector: Vector;
  readonly byte: number;
}

const loadsByBytes: Record<number, OperatorName> = { 4: "v128.load32_zero", 8: "v128.load64_zero", 16: "v128.load" };

export const scalarShapes = { i32: "i32x4", i64: "i64x2", f32: "f32x4", f64: "f64x2" } as const;

export function scalarConstant(value: bigint): Vector {
  return vector("i32.const", [], constantOf("i32", value));
}

/** Widens the low lanes, each of `from` bytes, to `to` bytes. */
export function extend(narrow: Vector, from: Width, to: Width, isSigned: boolean): Vector {
  if (from >= to) return narrow;
  const next = (from * 2) as Width;
  const sign = isSigned ? "s" : "u";
  const wide =
    narrow.op.name === "v128.load64_zero"
      ? { ...narrow, op: operatorFor("v128", `load${from * 8}x${8 / from}_${sign}`) }
      : vector(operatorFor(integerShapes[next], `extend_low_${integerShapes[from]}_${sign}`), [narrow]);
  return extend(wide, next, to, isSigned);
}

/** Takes `width` bytes for each lane, with a tree of shuffles. A lane without a source may hold anything. */
export function permute(sources: readonly (Source | undefined)[], width: Width): Vector {
  const vectors = [...new Set(sources.flatMap((source) => source?.vector ?? []))];
  if (vectors.length > 2) {
    const halves = [vectors.slice(0, vectors.length >> 1), vectors.slice(vectors.length >> 1)];
    const parts = halves.map((half) =>
      permute(
        sources.map((source) => (source && half.includes(source.vector) ? source : undefined)),
        width,
      ),
    );
    const joined = sources.map(
      (source, lane) => source && { vector: parts[halves[0].includes(source.vector) ? 0 : 1], byte: lane * width },
    );
    return permute(joined, width);
  }
  const lanes = Array.from({ length: 16 }, (_, byte) => {
    const source = sources[Math.floor(byte / width)];
    return source === undefined ? byte : 16 * vectors.indexOf(source.vector) + source.byte + (byte % width);
  });
  if (lanes.every((from, byte) => from === byte)) return vectors[0];
  return vector("i8x16.shuffle", [vectors[0], vectors[1] ?? vectors[0]], { kind: "shuffle", lanes });
}

/** Makes the leaves of one run's vector code, and shares those that are equal. */
export class Packer {
  readonly #made = new Map<string, Vector>();
  #loadGroups: Map<RunAccess, Group> | undefined;

  constructor(private readonly run: Run) {}

  constant(lanes: readonly bigint[], width: Width): Vector {
    let bits = 0n;
    for (let lane = 0; lane < 16 / width; lane++) {
      bits |= BigInt.asUintN(8 * width, lanes[lane % lanes.length]) << BigInt(8 * width * lane);
    }
    return this.#once(`constant ${bits}`, () => vector("v128.const", [], { kind: "v128", bits }));
  }

  /** Puts scalars in their lanes, one by one unless they are the same. */
  insert(lanes: readonly Lane[], width: Width): Vector {
    const first = lanes.find((lane) => typeof lane !== "bigint");
    const constants = lanes.map((lane) => (typeof lane === "bigint" ? lane : 0n));
    if (first === undefined) return this.constant(constants, width);
    const put = (mnemonic: string, value: Value): [Operator, Vector | Value] => {
      if (widthOf(value) === width) return [operatorFor(scalarShapes[value.type as "i32"], mnemonic), value];
      return [operatorFor(integerShapes[width], mnemonic), lowBits(value)];
    };
    const isSplat = lanes.every((lane) => typeof lane !== "bigint");
    const [splat, scalar] = put("splat", first);
    let result = isSplat ? vector(splat, [scalar]) : this.constant(constants, width);
    for (const [lane, value] of lanes.entries()) {
      if (typeof value === "bigint" || (isSplat && value === first)) continue;
      const [op, input] = put("replace_lane", value);
      result = vector(op, [result, input], { kind: "lane", lane });
    }
    return result;
  }

  /** The results of loads of one size, from as few vector loads as read those bytes and no byte that the run does not. */
  load(loads: readonly RunAccess[], width: Width): Vector | undefined {
    const size = loads[0].size as Width;
    const { signedness } = loads[0].instruction.op;
    const isAlike = (load: RunAccess): boolean =>
      load.size === size && (width <= size || load.instruction.op.signedness === signedness);
    if (!loads.every(isAlike)) return undefined;
    const distinct = [...new Set(loads)].sort((a, b) => a.start - b.start);
    if (distinct.length === 1) {
      return size === width ? this.#loadOf(distinct, operatorFor("v128", `load${8 * size}_splat`)) : undefined;
    }
    const sources: Source[] = [];
    for (const load of loads) {
      const group = isGroup(distinct) ? distinct : this.#groupOf(load);
      if (group === undefined) return undefined;
      const whole = this.#loadOf(group, operators[loadsByBytes[bytesOf(group)]]);
      sources.push({ vector: whole, byte: load.start - group[0].start });
    }
    return extend(permute(sources, Math.min(size, width) as Width), size, width, signedness === "signed");
  }

  #groupOf(load: RunAccess): Group | undefined {
    this.#loadGroups ??= new Map(findGroups(this.run, "load").flatMap((group) => group.map((each) => [each, group])));
    return this.#loadGroups.get(load);
  }

  #loadOf(group: Group, op: Operator): Vector {
    const key = `${op.name} ${group.map(({ position }) => position)}`;
    return this.#once(key, () => ({ ...vector(op, []), group, replaces: group.map(({ instruction }) => instruction) }));
  }

  #once(key: string, make: () => Vector): Vector {
    const made = this.#made.get(key) ?? make();
    this.#made.set(key, made);
    return made;
  }
}

/** An i32 with the low bits of any number. */
function lowBits(value: Value): Vector | Value {
  if (value.type === "i32") return value;
  if (value.type === "f32") return vector("i32.reinterpret_f32", [value]);
  return vector("i32.wrap_i64", [value.type === "i64" ? value : vector("i64.reinterpret_f64", [value])]);
}
