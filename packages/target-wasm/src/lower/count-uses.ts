// Counts the uses that matter, and drops the instructions and parameters that have none.
import { effectsIn } from "@reknit/analysis";
import type { Instruction } from "@reknit/ir-core";
import type { BuiltGraph } from "./build-graph.js";
import type { Graph, Node, Variable } from "./graph.js";
import { inexpressible } from "./legacy-exceptions.js";
import { constantSize } from "./sizes.js";
import { resultsOf } from "./steps.js";

export interface Uses {
  /** By variable. */
  readonly counts: Int32Array;
  /** By variable: the instruction to repeat at each use, for a constant that is not worth a local. */
  readonly constants: readonly (Instruction | undefined)[];
}

/** The bytes of a `local.get` or a `local.tee`. */
const ACCESS_SIZE = 2;

export function countUses(graph: Graph, built: BuiltGraph): Uses {
  const { counts, passCounts } = markUses(graph, built);
  const constants = new Array<Instruction | undefined>(counts.length);
  const oracle = effectsIn(graph.fn.module, "opaque");
  const isUsed = (variable: Variable): boolean => counts[variable] > 0;
  const staysInPlace = (instruction: Instruction): boolean => {
    const { op, args, results } = instruction;
    if (op.pure && args.length === 0) {
      const count = counts[results[0].id] - passCounts[results[0].id];
      const size = constantSize(instruction.imm);
      if (size * count > size + ACCESS_SIZE * (count + 1)) return true;
      constants[results[0].id] = instruction;
      return false;
    }
    return (results.length > 0 && isUsed(results[0].id)) || !oracle.mayDrop(instruction);
  };
  for (const node of built.nodes) {
    node.body = node.body.filter(staysInPlace);
    if (node.catches !== undefined && graph.isLegacy && isUsed(node.catches.exception)) {
      throw inexpressible("a use of a caught exception other than rethrowing it");
    }
    const { params } = node;
    if (node === graph.entry || params.every(isUsed)) continue;
    for (const jump of node.incoming) jump.args = jump.args.filter((_, index) => isUsed(params[index]));
    node.params = params.filter(isUsed);
  }
  return { counts, constants };
}

/** `passCounts` are the uses as a jump's argument, which can share a copy or need none. */
function markUses(graph: Graph, { nodes, variableOf }: BuiltGraph): { counts: Int32Array; passCounts: Int32Array } {
  const oracle = effectsIn(graph.fn.module, "opaque");
  const counts = new Int32Array(graph.types.length);
  /** By variable: what is needed only if the variable is. */
  const sources = new Array<Instruction | Node | undefined>(counts.length);
  const paramIndices = new Int32Array(counts.length);
  const passCounts = new Int32Array(counts.length);
  const work: Variable[] = [];
  const use = (variable: Variable): void => {
    if (counts[variable]++ === 0) work.push(variable);
  };
  for (const node of nodes) {
    for (let index = 0; index < node.params.length; index++) {
      sources[node.params[index]] = node;
      paramIndices[node.params[index]] = index;
    }
    for (const instruction of node.body) {
      if (oracle.mayDrop(instruction)) for (const result of resultsOf(instruction)) sources[result.id] = instruction;
      else for (const arg of instruction.args) use(variableOf[arg.id]);
    }
    for (const operand of node.operands) use(variableOf[operand.id]);
  }
  for (let variable = work.pop(); variable !== undefined; variable = work.pop()) {
    const source = sources[variable];
    if (source === undefined) continue;
    if ("args" in source) for (const arg of source.args) use(variableOf[arg.id]);
    else {
      for (const { args } of source.incoming) {
        use(args[paramIndices[variable]]);
        passCounts[args[paramIndices[variable]]]++;
      }
    }
  }
  return { counts, passCounts };
}
