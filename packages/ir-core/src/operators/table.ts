// The one operator table. It drives the decoder, encoder, printer, parser, verifier and generators.
// Structured control flow and locals have no rows: the IR has blocks and values instead.
import { atomicRows } from "./atomic-rows.js";
import type { Feature, Row, Traits } from "./rows.js";
import { scalarRows } from "./scalar-rows.js";
import { vectorRows } from "./vector-rows.js";

const rows = { ...scalarRows, ...vectorRows, ...atomicRows };

export type OperatorName = keyof typeof rows;

export interface Operator extends Traits {
  readonly name: OperatorName;
  /** Dense, for use as an array index. It may differ between releases. */
  readonly id: number;
  /** The byte before `code`, if the encoding has one. `code` is then a LEB128 number. */
  readonly prefix: number | undefined;
  readonly code: number;
  /** Its results depend on its operands alone, and it does nothing else: it cannot even trap. */
  readonly pure: boolean;
  /** @internal */
  readonly types: string;
}

const featureOfPrefix: Record<number, Feature> = { 253: "simd128", 254: "atomics" };
const none: readonly never[] = [];

function toOperator(name: OperatorName, row: Row, id: number): Operator {
  const prefix = row.opcode > 0xff ? row.opcode >> 12 : undefined;
  const { ends = "never", reads = none, writes = none, traps = none, atomic = false } = row;
  return {
    name,
    id,
    prefix,
    code: row.opcode & 0xfff,
    pure: ends === "never" && !atomic && reads.length + writes.length + traps.length === 0,
    types: row.types,
    immediate: row.immediate ?? "none",
    ends,
    reads,
    writes,
    traps,
    calls: row.calls ?? false,
    throws: row.throws ?? false,
    atomic,
    commutative: row.commutative ?? false,
    associative: row.associative ?? false,
    accessBytes: row.accessBytes ?? 0,
    laneCount: row.laneCount ?? 0,
    feature: row.feature ?? featureOfPrefix[prefix ?? 0] ?? "mvp",
  };
}

/** Every operator, by name. */
export const operators = Object.fromEntries(
  Object.entries(rows).map(([name, row], id) => [name, toOperator(name as OperatorName, row, id)]),
) as Readonly<Record<OperatorName, Operator>>;

export function findOperator(name: string): Operator | undefined {
  return Object.hasOwn(operators, name) ? operators[name as OperatorName] : undefined;
}
