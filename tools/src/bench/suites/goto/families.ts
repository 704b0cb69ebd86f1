// The graphs of the benchmark. A family gives only the edges; the work in the blocks is drawn alike for all.
import { randomIntegers } from "../../../workloads/inputs.js";
import type { Exit, Expression, Node, Program, VariableName } from "./program.js";

type Random = (bound: number) => number;

/** The successors of each node. Every node but the first has an edge from an earlier one, and none lacks a successor. */
type Edges = readonly (readonly number[])[];

export interface Family {
  readonly name: string;
  readonly isReducible: boolean;
  edges(size: number, random: Random): Edges;
}

function range<Item>(count: number, item: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => item(index));
}

/** A chain that starts over at its end, where `more` gives each node its other successors. */
function ring(size: number, more: (node: number) => readonly number[]): Edges {
  return range(size, (node) => [(node + 1) % size, ...more(node)]);
}

function nestedLoops(size: number, random: Random): Edges {
  const length = (node: number): number => (node % 2 === 0 ? Math.min(node & -node, 16) || size : 1);
  const enclosing = (node: number): number[] =>
    range(node + 1, (head) => head).filter((head) => length(head) > 1 && node < head + length(head));
  return ring(size, (node) => {
    const heads = enclosing(node);
    const head = heads[random(heads.length)];
    return [random(2) === 0 ? head : (head + length(head)) % size];
  });
}

function cleanupLadder(size: number, random: Random): Edges {
  return ring(size, (node) => (node < size * 0.6 ? [size - 1 - Math.floor(node / 2) - random(2)] : []));
}

function stateMachine(size: number, random: Random): Edges {
  return ring(size, () => range(random(3) === 0 ? 4 : 1, () => (random(3) === 0 ? 0 : random(size))));
}

function threadedInterpreter(size: number): Edges {
  return range(size / 2, () => range(size / 2, (handler) => handler));
}

function resumableLoop(size: number): Edges {
  const resumePoints = range(size / 4, (point) => 4 * point + 3).slice(0, -1);
  return ring(size, (node) => {
    if (node === 0) return resumePoints;
    return node === size - 1 ? [1] : node % 4 === 2 ? [0] : [];
  });
}

function nearbyJumps(size: number, random: Random): Edges {
  return ring(size, (node) => (random(3) === 0 ? [] : [Math.min(size - 1, Math.max(0, node + random(13) - 6))]));
}

export const families: readonly Family[] = [
  { name: "Nested loops, with breaks and continues of any depth", isReducible: true, edges: nestedLoops },
  { name: "A ladder of clean-up labels", isReducible: true, edges: cleanupLadder },
  { name: "A coroutine that resumes inside its loop", isReducible: false, edges: resumableLoop },
  { name: "A lexer's state machine", isReducible: false, edges: stateMachine },
  { name: "An interpreter with a switch after every handler", isReducible: false, edges: threadedInterpreter },
  { name: "Random jumps nearby", isReducible: false, edges: nearbyJumps },
  {
    name: "Random jumps anywhere",
    isReducible: false,
    edges: (size, random) => ring(size, () => [random(size)]),
  },
];

const working: readonly VariableName[] = ["a", "b", "c"];

/** Every variable feeds the others and the result, so that no optimizer finds work to remove. */
function work(random: Random): Node["assignments"] {
  return range(1 + random(2), () => {
    const at = random(3);
    const [target, other] = [working[at], working[(at + 1 + random(2)) % 3]];
    const mixed: Expression = random(2) === 0 ? ["xor", other, 1 + random(60)] : ["mul", other, 7 + 2 * random(28)];
    return [target, ["add", target, mixed]];
  });
}

/** Only low bits decide, so paths repeat and can be predicted. Otherwise mispredictions would hide all else. */
function exitTo(targets: readonly number[], tested: VariableName): Exit {
  const seen: Expression = ["xor", tested, "fuel"];
  if (new Set(targets).size === 1) return { kind: "goto", target: targets[0] };
  if (targets.length === 2) return { kind: "if", nonzero: ["and", seen, 3], targets: [targets[0], targets[1]] };
  return { kind: "switch", index: ["and", seen, 2 ** Math.ceil(Math.log2(targets.length)) - 1], targets };
}

/** `size` is a multiple of 4. Each node that is jumped back to first spends fuel, and returns when none is left. */
export function generate(family: Family, size: number, seed: number): Program {
  const random = randomIntegers(seed);
  const edges = family.edges(size, random);
  const heads = new Set(edges.flatMap((targets, node) => targets.filter((target) => target <= node)));
  const starts = [1];
  for (const node of edges.keys()) starts.push(starts[node] + (heads.has(node) ? 2 : 1));
  const done = starts[edges.length];
  const spendFuel = (next: number): Node => ({
    assignments: [["fuel", ["add", "fuel", -1]]],
    exit: { kind: "if", nonzero: "fuel", targets: [next, done] },
  });
  const body = edges.flatMap((successors, node) => {
    const targets = successors.map((target) => starts[target]);
    const assignments = work(random);
    // Testing what was just assigned keeps any two conditions from being the same value.
    const own: Node = { assignments, exit: exitTo(targets, assignments[assignments.length - 1][0]) };
    return heads.has(node) ? [spendFuel(starts[node] + 1), own] : [own];
  });
  return [
    { assignments: [["a", ["mul", "fuel", 3]]], exit: { kind: "goto", target: 1 } },
    ...body,
    { assignments: [], exit: { kind: "return", value: ["xor", ["add", "a", "b"], "c"] } },
  ];
}
