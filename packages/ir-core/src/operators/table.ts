// The one operator table. It drives the decoder, encoder, printer, parser, verifier and generators.
// Structured control flow and locals have no rows: the IR has blocks and values instead.

import { InvariantError } from "../errors.js";
import type { ValueType } from "../module/types.js";
import { atomicRows } from "./atomic-rows.js";
import { heapRows } from "./heap-rows.js";
import type { Callee } from "./immediates.js";
import { lanewiseName, type Meaning, meaningOf, type OperatorType, relatedName } from "./meaning.js";
import type { Feature, Row, Traits } from "./rows.js";
import { scalarRows } from "./scalar-rows.js";
import { vectorRows } from "./vector-rows.js";

const rows = { ...scalarRows, ...vectorRows, ...atomicRows, ...heapRows };

export type OperatorName = keyof typeof rows;

export interface Operator extends Traits, Meaning {
  readonly name: OperatorName;
  /** Dense, for use as an array index. It may differ between releases. */
  readonly id: number;
  /** The byte before `code`, if the encoding has one. `code` is then a LEB128 number. */
  readonly prefix: number | undefined;
  readonly code: number;
  /** It has one result, which depends on its operands alone, and it does nothing else: it cannot even trap. */
  readonly pure: boolean;
  /** It may stand in a constant expression. */
  readonly constant: boolean;
  /** The comparison that gives the opposite answer. An ordering of floats has none. */
  readonly negated: Operator | undefined;
  /** The operator that gives the same result from swapped operands: itself, if it is commutative. */
  readonly swapped: Operator | undefined;
  /**
   * The vector operator that does the same in each lane, where operands and result are all of one width. A comparison
   * gives all ones for true, and a shift takes one scalar i32 count for all lanes.
   */
  readonly lanewise: Operator | undefined;
  /** @internal */
  readonly types: string;
}

const featureOfPrefix: Record<number, Feature> = { 253: "simd128", 254: "atomics" };
const CONSTANT =
  /\.const$|^i(32|64)\.(add|sub|mul)$|^ref\.(null|func|i31)$|^global\.get$|\.new(_default|_fixed)?$|^(any|extern)\./;
const none: readonly never[] = [];

function toOperator(name: OperatorName, row: Row, id: number): Operator {
  const prefix = row.opcode > 0xff ? row.opcode >> 12 : undefined;
  const { ends = "never", reads = none, writes = none, traps = none, atomic = false } = row;
  const hasOneResult = !/-> \w+ \w/.test(row.types);
  return {
    name,
    id,
    prefix,
    code: row.opcode & 0xfff,
    pure: hasOneResult && ends === "never" && !atomic && reads.length + writes.length + traps.length === 0,
    constant: CONSTANT.test(name),
    types: row.types,
    immediate: row.immediate ?? "none",
    ends,
    reads,
    writes,
    traps,
    calls: row.calls ?? false,
    callsRuntime: row.callsRuntime ?? false,
    throws: row.throws ?? false,
    atomic,
    commutative: row.commutative ?? false,
    associative: row.associative ?? false,
    accessBytes: row.accessBytes ?? 0,
    laneCount: row.laneCount ?? 0,
    feature: row.feature ?? featureOfPrefix[prefix ?? 0] ?? "mvp",
    negated: undefined,
    swapped: undefined,
    lanewise: undefined,
    ...meaningOf(name),
  };
}

/** Every operator, by name. */
export const operators = Object.fromEntries(
  Object.entries(rows).map(([name, row], id) => [name, toOperator(name as OperatorName, row, id)]),
) as Readonly<Record<OperatorName, Operator>>;

const byType = new Map<OperatorType | undefined, Map<string, Operator>>();

for (const op of Object.values(operators)) {
  const related = (how: "negated" | "swapped"): Operator | undefined => findOperator(relatedName(op, how) ?? "");
  Object.assign(op, {
    negated: related("negated"),
    swapped: op.commutative ? op : related("swapped"),
    lanewise: findOperator(lanewiseName(op) ?? ""),
  });
  byType.set(op.type, (byType.get(op.type) ?? new Map()).set(op.mnemonic, op));
}

/** The operator with this type and mnemonic. Throws if there is none. */
export function operatorFor(type: OperatorType | ValueType, mnemonic: string): Operator {
  const op = byType.get(type as OperatorType)?.get(mnemonic);
  if (op === undefined) throw new InvariantError(`there is no operator named ${type}.${mnemonic}`);
  return op;
}

export function findOperator(name: string): Operator | undefined {
  return Object.hasOwn(operators, name) ? operators[name as OperatorName] : undefined;
}

/** The operator that calls this and comes back. */
export function callOperator({ kind }: Callee): Operator {
  return kind === "function" ? operators.call : kind === "indirect" ? operators.call_indirect : operators.call_ref;
}
