// Tests the solver's meaning of every operator against wasmtime. A proof is worth no more than that meaning.
import { type Engine, formatOutcome, type Instance, toValue, type Value } from "@reknit/engines";
import {
  buildFunction,
  constantOf,
  type Immediate,
  type MemoryHandle,
  Module,
  type NumberType,
  noImmediate,
  type Operator,
  operators,
  type Signature,
  signatureOf,
  type ValueType,
} from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { randomIntegers } from "../workloads/inputs.js";
import { Execution, TRAP_WIDTH, TRAPS } from "./meaning/execution.js";
import { hasMeaning, widthOf } from "./meaning/operators.js";
import { corners, edges, pick, type Random, randomBits } from "./samples.js";
import type { Solver } from "./solver.js";
import { join, literal, variable } from "./terms.js";

/** Accesses are made at this offset into the last few bytes of a memory. */
const [OFFSET, WINDOW, PAGE] = [3, 20, 65536];

const ENCODINGS = ["circuits", "integers"] as const;

interface Probe extends Signature {
  readonly op: Operator;
  readonly imm: Immediate;
}

export interface Conformance {
  readonly operators: number;
  readonly runs: number;
  /** The first for each operator. */
  readonly disagreements: readonly string[];
}

/** The engine must make NaNs canonical. Each operator gets its corner cases, and `extra` samples more. */
export function testMeanings(
  solver: Solver,
  engine: Engine,
  extra: number,
  ops: readonly Operator[] = Object.values(operators).filter(hasMeaning),
  Machine = Execution,
): Conformance {
  const random = randomIntegers(1);
  const module = new Module();
  const memory = module.addMemory({ min: 1n });
  module.addExport("memory", memory);
  const probes = ops.map((op) => addProbe(module, op, immediateFor(op, memory, random)));
  const instance = engine.instantiate(wasmTarget().emit(module));
  let runs = 0;
  const disagreements = probes.flatMap((probe) => {
    const rows = operandsFor(probe, extra, random);
    runs += rows.length;
    return compare(probe, rows, { solver, instance, random, Machine }) ?? [];
  });
  instance.dispose();
  return { operators: probes.length, runs, disagreements };
}

function immediateFor(op: Operator, memory: MemoryHandle, random: Random): Immediate {
  const lane = op.laneCount > 0 ? { lane: 1 + random(op.laneCount - 1) } : undefined;
  if (op.accessBytes > 0) return { kind: "access", memory, offset: BigInt(OFFSET), align: 1, ...lane };
  if (lane !== undefined) return { kind: "lane", ...lane };
  if (op.immediate === "shuffle") return { kind: "shuffle", lanes: Array.from({ length: 16 }, () => random(32)) };
  if (op.immediate === "v128") return { kind: "v128", bits: randomBits(random, 128) };
  return op.category === "constant" ? constantOf(op.type as NumberType, -77) : noImmediate;
}

function addProbe(module: Module, op: Operator, imm: Immediate): Probe {
  const type = signatureOf(op, imm) ?? { params: ["i64", "i64", "i32"], results: ["i64"] };
  const handle = module.addFunction({ type });
  module.addExport(op.name, handle);
  buildFunction(module, handle, (builder) => builder.return(builder.emit(op, builder.params, imm).results));
  return { op, imm, ...type };
}

/** In place of an address, a row has the number of bytes that are in bounds. */
function operandsFor({ op, params }: Probe, extra: number, random: Random): bigint[][] {
  // A vector's lanes have the last shape in the operator's name.
  const [, letter, bits] = /.*([if])(\d+)x/.exec(op.name) ?? ["", "i", "32"];
  const kinds = params.map((type) => {
    const [width, isFloat] = type === "v128" ? [Number(bits), letter === "f"] : [widthOf(type), `${type}`[0] === "f"];
    return { width, lanes: widthOf(type) / width, corners: corners(width, isFloat), edges: edges(width, isFloat) };
  });
  const lanes = Math.max(1, ...kinds.map((kind) => kind.lanes));
  const listed = kinds.reduce<bigint[][]>(
    (rows, kind, index) => {
      const values = index > 1 ? kind.corners.slice(0, 2) : kinds.length === 1 ? kind.edges : kind.corners;
      return rows.flatMap((row) => values.map((value) => [...row, value]));
    },
    [[]],
  );
  const drawn = Array.from({ length: extra * lanes }, () =>
    kinds.map(({ width, edges }) => (random(2) === 0 ? pick(random, edges) : randomBits(random, width))),
  );
  const tuples = [...listed, ...drawn];
  const rows = Array.from({ length: Math.ceil(tuples.length / lanes) }, (_, row) =>
    kinds.map(({ width, lanes: count }, index) => {
      const values = Array.from({ length: count }, (_, lane) => tuples[(row * lanes + lane) % tuples.length][index]);
      return values.reduceRight((above, value) => (above << BigInt(width)) | value, 0n);
    }),
  );
  // Some operators ask about all lanes at once.
  if (lanes > 1) rows.push(...[0n, -1n].map((all) => params.map((type) => BigInt.asUintN(widthOf(type), all))));
  if (op.accessBytes === 0) return rows;
  const sizes = [WINDOW, OFFSET + op.accessBytes, OFFSET + op.accessBytes - 1];
  return rows.slice(-(12 + extra)).map((row, index) => row.with(0, BigInt(sizes[index % sizes.length])));
}

interface Bench {
  readonly solver: Solver;
  readonly instance: Instance;
  readonly random: Random;
  readonly Machine: typeof Execution;
}

function compare(
  probe: Probe,
  rows: readonly bigint[][],
  { solver, instance, random, Machine }: Bench,
): string | undefined {
  const { op, imm, params } = probe;
  const isAccess = op.accessBytes > 0;
  const inputs = params.map((type, index) => variable(`x${index}`, widthOf(type)));
  const contents = variable("memory", 8 * WINDOW);
  const execution = new Machine({ contents, size: inputs[0] });
  const results = execution.step(op, isAccess ? inputs.with(0, literal(0, 32)) : inputs, imm);
  const models = rows.map((row) =>
    new Map(inputs.map((input, at) => [input, row[at]])).set(contents, randomBits(random, isAccess ? 8 * WINDOW : 0)),
  );
  const isStore = op.category === "store";
  const term = join([execution.trap, isStore ? execution.contents : results[0]]);
  const predictions = ENCODINGS.map((encoding) => solver.evaluate(term, models, encoding));

  for (const [index, row] of rows.entries()) {
    const size = isAccess ? Number(row[0]) : 0;
    instance.memory().write(PAGE - size, toBytes(models[index].get(contents) as bigint, size));
    const args = (isAccess ? row.with(0, BigInt(PAGE - size)) : row).map((bits, at) => fromBits(bits, params[at]));
    const actual = [
      formatOutcome(instance.call(op.name, args)),
      ...(isStore ? instance.memory().read(PAGE - size, size) : []),
    ].join(" ");
    for (const [at, { [index]: bits }] of predictions.entries()) {
      const predicted = bits === undefined ? actual : describe(probe, bits, isStore ? size : 0);
      if (predicted === actual) continue;
      const operands = row.map((each) => `0x${each.toString(16)}`).join(", ");
      return `${op.name} of ${operands}: wasmtime ${actual}, but in ${ENCODINGS[at]} it ${predicted}`;
    }
  }
  return undefined;
}

/** A trap's code and a result, or so many bytes of memory, in the words for what an engine did. */
function describe({ results }: Probe, prediction: bigint, bytes: number): string {
  const trap = TRAPS[Number(BigInt.asUintN(TRAP_WIDTH, prediction)) - 1];
  const bits = prediction >> BigInt(TRAP_WIDTH);
  const values = results.map((type) => fromBits(bits, type));
  return [formatOutcome(trap ? { kind: "trapped", trap } : { kind: "returned", values }), ...toBytes(bits, bytes)].join(
    " ",
  );
}

function fromBits(bits: bigint, type: ValueType): Value {
  return type === "f32"
    ? { type, bits: Number(bits) }
    : type === "f64"
      ? { type, bits }
      : toValue(bits, type as NumberType);
}

const toBytes = (bits: bigint, length: number): Uint8Array =>
  Uint8Array.from({ length }, (_, at) => Number(BigInt.asUintN(8, bits >> BigInt(8 * at))));
