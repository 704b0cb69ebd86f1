// Gives each variable a local. Variables that are never alive together share one, parameters' locals included, and the
// most used locals get the indices that fit in one byte.
import type { ValueType } from "@reknit/ir-core";
import type { Graph, Node, Variable } from "./graph.js";
import type { RangeSets } from "./range-sets.js";
import { GET, kindOf, operandOf, type Step } from "./steps.js";

const ONE_BYTE_INDICES = 128;

export interface Locals {
  /** By variable. */
  readonly indices: Int32Array;
  /** By variable: how many steps read or write it. Zero for a parameter. */
  readonly accesses: Int32Array;
  /** The types of the locals after the parameters. */
  readonly declared: readonly ValueType[];
}

interface Local {
  readonly type: ValueType;
  /** The first has the ranges of all. */
  readonly variables: Variable[];
  accesses: number;
}

export function assignLocals(graph: Graph, order: readonly Node[], ranges: RangeSets): Locals {
  const { types, entry } = graph;
  const { accesses, used } = countAccesses(graph, order);
  const locals: Local[] = [];
  const candidates = new Map<ValueType, Local[]>();
  const open = (variable: Variable): Local => {
    const local = { type: types[variable], variables: [variable], accesses: accesses[variable] };
    locals.push(local);
    const sameType = candidates.get(local.type);
    if (sameType === undefined) candidates.set(local.type, [local]);
    else if (sameType.length < ONE_BYTE_INDICES) sameType.push(local);
    return local;
  };
  const join = (local: Local, variable: Variable): void => {
    local.variables.push(variable);
    local.accesses += accesses[variable];
  };
  for (const param of entry.params) {
    open(param);
    accesses[param] = 0;
  }
  const overflow: Variable[] = [];
  for (const variable of used.sort((a, b) => accesses[b] - accesses[a])) {
    if (accesses[variable] === 0) break;
    const sameType = candidates.get(types[variable]);
    const free = sameType?.find((local) => !ranges.overlap(local.variables[0], variable));
    if (free !== undefined) {
      ranges.merge(free.variables[0], variable);
      join(free, variable);
    } else if (sameType?.length === ONE_BYTE_INDICES) overflow.push(variable);
    else open(variable);
  }
  if (overflow.length > 0) scanLinearly(overflow, types, ranges, open, join);
  return { ...numberLocals(locals, entry.params.length, types.length), accesses };
}

function countAccesses(graph: Graph, order: readonly Node[]): { accesses: Int32Array; used: Variable[] } {
  const accesses = new Int32Array(graph.types.length);
  const used: Variable[] = [];
  const count = (variable: Variable): void => {
    if (accesses[variable]++ === 0) used.push(variable);
  };
  const countStep = (step: Step | undefined): void => {
    if (step !== undefined && kindOf(step) >= GET) count(operandOf(step));
  };
  for (const { code, moves, jumps } of order) {
    for (let index = 0; index < code.length; index++) countStep(code[index]);
    for (let index = 0; index < jumps.length; index++) countStep(jumps[index].carries);
    for (let index = 0; index < moves.length; index++) {
      countStep(moves[index].source);
      count(moves[index].target);
    }
  }
  return { accesses, used };
}

/** For the variables of a function with very many: each takes a local whose last variable has ended for good. */
function scanLinearly(
  variables: readonly Variable[],
  types: readonly ValueType[],
  ranges: RangeSets,
  open: (variable: Variable) => Local,
  join: (local: Local, variable: Variable) => void,
): void {
  const lives = variables.map((variable) => ({
    variable,
    ...ranges.hull(variable),
    local: undefined as Local | undefined,
  }));
  const byEnd = lives.toSorted((a, b) => a.end - b.end);
  const free = new Map<ValueType, Local[]>(variables.map((variable) => [types[variable], []]));
  let ended = 0;
  for (const life of lives.sort((a, b) => a.start - b.start)) {
    for (; byEnd[ended].end <= life.start; ended++) {
      const local = byEnd[ended].local as Local;
      free.get(local.type)?.push(local);
    }
    life.local = free.get(types[life.variable])?.pop();
    if (life.local === undefined) life.local = open(life.variable);
    else join(life.local, life.variable);
  }
}

/** Each run of one type costs a declaration, so the short indices and the long ones are each grouped by type. */
function numberLocals(locals: readonly Local[], paramCount: number, variableCount: number): Omit<Locals, "accesses"> {
  const byUse = locals.slice(paramCount).sort((a, b) => b.accesses - a.accesses);
  const types = [...new Set(byUse.map((local) => local.type))];
  const byType = (a: Local, b: Local): number => types.indexOf(b.type) - types.indexOf(a.type);
  const long = byUse.splice(Math.max(0, ONE_BYTE_INDICES - paramCount));
  const declared = byUse.sort(byType).concat(long.sort((a, b) => byType(b, a)));
  const indices = new Int32Array(variableCount);
  for (let index = 0; index < locals.length; index++) {
    const { variables } = index < paramCount ? locals[index] : declared[index - paramCount];
    for (let at = 0; at < variables.length; at++) indices[variables[at]] = index;
  }
  return { indices, declared: declared.map((local) => local.type) };
}
