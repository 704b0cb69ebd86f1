// Counts the uses that matter, and drops the instructions and parameters that have none.
import { type EffectOracle, effectsIn, isWorthALocal } from "@reknit/analysis";
import type { Instruction, Value } from "@reknit/ir-core";
import type { BuiltGraph } from "./build-graph.js";
import type { Graph, Node, Variable } from "./graph.js";
import { inexpressible } from "./legacy-exceptions.js";

export interface Uses {
  /** By variable. */
  readonly counts: Int32Array;
  /** By variable: the instruction to repeat at each use, for a constant that is not worth a local. */
  readonly constants: readonly (Instruction | undefined)[];
}

export function countUses(graph: Graph, { nodes, variableOf }: BuiltGraph): Uses {
  const counter = new UseCounter(graph, variableOf);
  for (const node of nodes) counter.scan(node);
  counter.propagate();
  for (const node of nodes) {
    counter.pruneBody(node);
    if (node.params.length > 0 && node !== graph.entry) counter.pruneParams(node);
    if (node.catches !== undefined && graph.isLegacy && counter.counts[node.catches.exception] > 0) {
      throw inexpressible("a use of a caught exception other than rethrowing it");
    }
  }
  return counter;
}

class UseCounter implements Uses {
  readonly counts: Int32Array;
  readonly constants: (Instruction | undefined)[];
  /** By variable: its uses as a jump's argument, which can share a copy or need none. */
  private readonly passCounts: Int32Array;
  /** By variable: one more than the id of the instruction that is needed only if the variable is. */
  private readonly makers: Int32Array;
  /** By variable: one more than the id of the node that has it as a parameter, and its index there. */
  private readonly owners: Int32Array;
  private readonly paramIndices: Int32Array;
  private readonly work: Variable[] = [];
  private readonly oracle: EffectOracle;

  constructor(
    private readonly graph: Graph,
    private readonly variableOf: Int32Array,
  ) {
    const count = graph.types.length;
    this.counts = new Int32Array(count);
    this.constants = new Array(count);
    this.passCounts = new Int32Array(count);
    this.makers = new Int32Array(count);
    this.owners = new Int32Array(count);
    this.paramIndices = new Int32Array(count);
    this.oracle = effectsIn(graph.fn.module, "opaque");
  }

  scan({ id, params, body, operands }: Node): void {
    for (let index = 0; index < params.length; index++) {
      this.owners[params[index]] = id + 1;
      this.paramIndices[params[index]] = index;
    }
    for (let index = 0; index < body.length; index++) {
      const instruction = body[index];
      const { results } = instruction;
      if (!this.oracle.mayDrop(instruction)) this.useAll(instruction.args);
      else for (let at = 0; at < results.length; at++) this.makers[results[at].id] = instruction.id + 1;
    }
    this.useAll(operands);
  }

  propagate(): void {
    const { work, graph } = this;
    while (work.length > 0) {
      const variable = work.pop() as Variable;
      if (this.makers[variable] > 0) {
        const { args, results } = graph.instructions[this.makers[variable] - 1];
        for (let at = 0; at < results.length; at++) this.makers[results[at].id] = 0;
        this.useAll(args);
      }
      if (this.owners[variable] === 0) continue;
      const { incoming } = graph.nodes[this.owners[variable] - 1];
      for (let index = 0; index < incoming.length; index++) {
        const arg = incoming[index].args[this.paramIndices[variable]];
        this.passCounts[arg]++;
        if (this.counts[arg]++ === 0) work.push(arg);
      }
    }
  }

  private useAll(values: readonly Value[]): void {
    for (let index = 0; index < values.length; index++) {
      const variable = this.variableOf[values[index].id];
      if (this.counts[variable]++ === 0) this.work.push(variable);
    }
  }

  pruneBody({ body }: Node): void {
    let kept = 0;
    for (let index = 0; index < body.length; index++) if (this.staysInPlace(body[index])) body[kept++] = body[index];
    while (body.length > kept) body.pop();
  }

  private staysInPlace(instruction: Instruction): boolean {
    const { results } = instruction;
    if (instruction.isConstant) {
      const count = this.counts[results[0].id] - this.passCounts[results[0].id];
      if (isWorthALocal(instruction, count)) return true;
      this.constants[results[0].id] = instruction;
      return false;
    }
    for (let at = 0; at < results.length; at++) if (this.counts[results[at].id] > 0) return true;
    return !this.oracle.mayDrop(instruction);
  }

  pruneParams(node: Node): void {
    const { params } = node;
    const isUsed = (variable: Variable): boolean => this.counts[variable] > 0;
    if (params.every(isUsed)) return;
    for (const jump of node.incoming) jump.args = jump.args.filter((_, index) => isUsed(params[index]));
    node.params = params.filter(isUsed);
  }
}
