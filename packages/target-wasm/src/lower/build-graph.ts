// Turns blocks into nodes. Blocks that always follow one another become one node, across calls with handlers too, so
// that an expression can span them. Handler edges go through landings, which the calls of one handler share.
import {
  type Block,
  type Edge,
  type Instruction,
  isRefType,
  refType,
  reversePostorder,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import {
  connect,
  endWithJump,
  type Graph,
  identity,
  type Jump,
  NONE,
  type Node,
  RANKS_PER_BLOCK,
  type Variable,
} from "./graph.js";
import { canBeCaught, resultsOf } from "./steps.js";

export interface BuiltGraph {
  /** The nodes, each after those that dominate it. */
  readonly nodes: readonly Node[];
  /** By value id. The parameter of a block with one way in is the same variable as its argument. */
  readonly variableOf: Int32Array;
}

export function buildGraph(graph: Graph): BuiltGraph {
  return new GraphBuilder(graph).build();
}

function storageType(type: ValueType): ValueType {
  return isRefType(type) ? refType(type.heap) : type;
}

/** The handlers that can take an exception: none after one that catches all, and no tag twice. */
export function handlersOf({ edges }: Instruction): Edge[] {
  if (edges.length === 0) return NONE;
  const handlers: Edge[] = [];
  for (const edge of edges) {
    if (!edge.isHandler || handlers.some((earlier) => earlier.tag === edge.tag)) continue;
    handlers.push(edge);
    if (edge.tag === undefined) break;
  }
  return handlers;
}

/** Edges with the same key differ only in the values that they pass from before the call. */
export function landingKey(edge: Edge): string {
  return `${edge.target.id} ${edge.tag?.index} ${edge.args.map((arg) => (arg.definition === edge ? arg.index : ""))}`;
}

class GraphBuilder {
  private readonly nodes: Node[] = [];
  private readonly variableOf: Int32Array;
  /** These three are by block id. */
  private readonly ranks: Int32Array;
  private readonly entryCounts: Int32Array;
  private readonly heads: (Node | undefined)[];
  private readonly landings = new Map<string, Node>();

  constructor(private readonly graph: Graph) {
    const { valueIdBound, blockIdBound } = graph.fn;
    this.variableOf = identity(valueIdBound);
    this.ranks = new Int32Array(blockIdBound);
    this.entryCounts = new Int32Array(blockIdBound);
    this.heads = new Array(blockIdBound);
  }

  build(): BuiltGraph {
    const { fn, entry } = this.graph;
    const order = fn.get(reversePostorder);
    fn.blocks().forEach((block, position) => {
      this.ranks[block.id] = position * RANKS_PER_BLOCK;
    });
    this.countEntries(order);
    this.heads[fn.entry.id] = entry;
    entry.params = this.variablesOf(fn.entry.params);
    for (const param of fn.entry.params) this.graph.types[param.id] = param.type;
    // Leaving out a handler that is never tried can put a block before its only remaining predecessor.
    for (let pending = order; pending.length > 0; ) {
      const count = this.nodes.length;
      pending = pending.filter((block) => !this.fill(block));
      if (this.nodes.length === count || !this.graph.hasHandlers) break;
    }
    return { nodes: this.nodes, variableOf: this.variableOf };
  }

  private countEntries(order: readonly Block[]): void {
    const keys = new Set<string>();
    for (const block of order) {
      for (const edge of block.outgoing) {
        if (edge.isHandler && keys.size === keys.add(landingKey(edge)).size) continue;
        this.entryCounts[edge.target.id]++;
      }
    }
  }

  /** Fills the node that starts with this block, if one does so far. */
  private fill(start: Block): boolean {
    let node = this.heads[start.id];
    if (node === undefined) return false;
    this.begin(node);
    for (let block = start; ; ) {
      for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
        node = this.add(node, instruction);
      }
      const { terminator } = block;
      const edge =
        terminator.op.name === "br" || terminator.op.ends === "when-caught" ? terminator.edges[0] : undefined;
      if (edge === undefined || this.entryCounts[edge.target.id] > 1) {
        this.finish(node, terminator);
        return true;
      }
      block = edge.target;
      for (const param of block.params) this.variableOf[param.id] = this.variableOf[edge.args[param.index].id];
    }
  }

  private begin(node: Node): Node {
    node.body = [];
    this.nodes.push(node);
    return node;
  }

  /** Returns the node that the instruction went into. */
  private add(current: Node, instruction: Instruction): Node {
    const { op } = instruction;
    this.graph.instructions[instruction.id] = instruction;
    if (op.ends === "always" && !op.throws && (instruction.edges.length > 0 || op.name === "return")) return current;
    const results = resultsOf(instruction);
    for (let at = 0; at < results.length; at++) this.graph.types[results[at].id] = storageType(results[at].type);
    const node = canBeCaught(op) ? this.nodeWithHandlers(current, instruction) : current;
    node.body.push(instruction);
    return node;
  }

  private nodeWithHandlers(current: Node, site: Instruction): Node {
    const edges = handlersOf(site);
    if (current.throws && this.hasHandlers(current, edges)) return current;
    const node = current.throws ? this.splitBefore(current, site) : current;
    node.throws = true;
    if (edges.length === 0) return node;
    node.handlers = edges.map((edge) =>
      Object.assign(connect(node, this.landingOf(edge)), { args: this.passed(edge) }),
    );
    return node;
  }

  private hasHandlers({ handlers }: Node, edges: readonly Edge[]): boolean {
    if (handlers.length !== edges.length) return false;
    return edges.every((edge, index) => {
      const { to, args } = handlers[index];
      return to === this.landings.get(landingKey(edge)) && this.passed(edge).every((arg, at) => arg === args[at]);
    });
  }

  /** Starts a new node for `site`, and moves there the code just before it that computes its operands. */
  private splitBefore(node: Node, site: Instruction): Node {
    const wanted = new Set(site.args.map((arg) => this.variableOf[arg.id]));
    let cut = node.body.length;
    for (; !canBeCaught(node.body[cut - 1].op); cut--) {
      const { results, args } = node.body[cut - 1];
      if (results.length !== 1 || !wanted.has(results[0].id)) break;
      for (const arg of args) wanted.add(this.variableOf[arg.id]);
    }
    const rest = this.begin(this.graph.addNode(node.rank));
    rest.body = node.body.splice(cut);
    endWithJump(node, rest);
    return rest;
  }

  /** What a handler edge passes besides its own outputs. */
  private passed(edge: Edge): Variable[] {
    return this.variablesOf(edge.args.filter((arg) => arg.definition !== edge));
  }

  private landingOf(edge: Edge): Node {
    const key = landingKey(edge);
    const known = this.landings.get(key);
    if (known !== undefined) return known;
    const { graph } = this;
    const landing = this.begin(graph.addNode(this.ranks[edge.target.id] - 1));
    this.landings.set(key, landing);
    graph.hasHandlers = true;
    const caught = edge.outputs.map((output) => graph.addVariable(storageType(output.type)));
    const [payload, exception] = [caught.slice(0, -1), caught[caught.length - 1]];
    landing.catches = { tag: edge.tag, payload, exception, outer: undefined, rethrowCount: 0 };
    landing.params = [];
    const args = edge.args.map((arg: Value, index: number): Variable => {
      if (arg.definition === edge) return caught[arg.index];
      const param = graph.addVariable(storageType(edge.target.params[index].type));
      landing.params.push(param);
      return param;
    });
    landing.ending = "jump";
    landing.jumps = [this.jump(landing, edge.target, args)];
    return landing;
  }

  private finish(node: Node, { op, imm, args, edges, weights, offset }: Instruction): void {
    node.offset = offset;
    if (op.name === "return") {
      node.operands = args;
      endWithJump(node, this.graph.exit);
    } else if (edges.length > 0 && !op.throws) {
      node.ending = op.name === "br_if" ? "branch" : op.name === "br_table" ? "table" : "jump";
      if (imm.kind === "cases") node.cases = imm.cases;
      if (!op.calls) node.operands = args;
      node.jumps = [];
      for (let index = 0; index < (op.calls ? 1 : edges.length); index++) {
        const jump = this.jump(node, edges[index].target, this.variablesOf(edges[index].args));
        jump.weight = weights?.[index];
        node.jumps.push(jump);
      }
    }
  }

  private variablesOf(values: readonly Value[]): Variable[] {
    if (values.length === 0) return NONE;
    const variables: Variable[] = [];
    for (let index = 0; index < values.length; index++) variables.push(this.variableOf[values[index].id]);
    return variables;
  }

  private jump(from: Node, target: Block, args: Variable[]): Jump {
    const isOnlyEntry = this.entryCounts[target.id] === 1;
    let head = this.heads[target.id];
    if (head === undefined) {
      head = this.heads[target.id] = this.graph.addNode(this.ranks[target.id]);
      for (const param of target.params) {
        if (isOnlyEntry) this.variableOf[param.id] = args[param.index];
        else this.graph.types[param.id] = storageType(param.type);
      }
      if (!isOnlyEntry) head.params = this.variablesOf(target.params);
    }
    const jump = connect(from, head);
    if (!isOnlyEntry) jump.args = args;
    return jump;
  }
}
