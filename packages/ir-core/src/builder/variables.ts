// Turns mutable variables into SSA once the graph is complete. A block gets a parameter only where definitions meet
// and a read can see it.
import { type DominatorTree, dominators } from "../graph/dominator-tree.js";
import type { Func } from "../graph/function.js";
import type { Block, Value } from "../graph/nodes.js";
import type { ValueType } from "../module/types.js";
import { Frontiers } from "./frontiers.js";

/** A mutable variable of a `Builder`. Until it is set, it holds zero or null. */
export interface Variable {
  readonly type: ValueType;
  readonly name: string | undefined;
}

export interface VariableState extends Variable {
  /** The last value that each block gives it. */
  readonly writes: Map<Block, Value>;
  /** For each block that reads it before writing it, the placeholder for its value on entry. */
  readonly reads: Map<Block, Value>;
}

/** Replaces every placeholder with the value that reaches it. All blocks must be reachable. */
export function resolveVariables(fn: Func, variables: readonly VariableState[]): void {
  const read = variables.filter((variable) => variable.reads.size > 0);
  if (read.length === 0) return;
  const tree = fn.get(dominators);
  const frontiers = new Frontiers(tree);
  const answers = new Map<Value, Value>();
  for (const variable of read) new Resolver(fn, tree, frontiers, variable).answerReads(answers);

  // An answer may be another variable's placeholder, when one was copied into the other.
  const chain: Value[] = [];
  for (const placeholder of answers.keys()) {
    let value = placeholder;
    for (let next = answers.get(value); next !== undefined; next = answers.get(value)) {
      chain.push(value);
      value = next;
    }
    for (let link = chain.pop(); link !== undefined; link = chain.pop()) answers.set(link, value);
    fn.replaceAllUses(placeholder, value);
  }
}

class Resolver {
  private readonly joins: ReadonlySet<Block>;
  private readonly params = new Map<Block, Value>();
  /** From position `starts[i]` of the dominator tree on, the nearest dominating write or join is `owners[i]`. */
  private readonly starts: number[] = [0];
  private readonly owners: (Block | undefined)[] = [undefined];
  private initial: Value | undefined;

  constructor(
    private readonly fn: Func,
    private readonly tree: DominatorTree,
    frontiers: Frontiers,
    private readonly variable: VariableState,
  ) {
    const writers = [...variable.writes.keys()].filter((block) => !block.isRemoved);
    this.joins = writers.length === 1 && this.dominatesReads(writers[0]) ? new Set() : frontiers.joinsOf(writers);
    for (const join of this.joins) if (!variable.writes.has(join)) writers.push(join);
    this.indexOwners(writers);
  }

  answerReads(answers: Map<Value, Value>): void {
    for (const [block, placeholder] of this.variable.reads) {
      if (block.isRemoved) continue;
      answers.set(placeholder, this.joins.has(block) ? this.paramOf(block) : this.leaving(this.tree.parent(block)));
    }
    // A map's iterator also visits the parameters that these arguments call for.
    for (const block of this.params.keys()) {
      for (const edge of block.incoming) this.fn.addArg(edge, this.leaving(edge.block));
    }
  }

  private dominatesReads(writer: Block): boolean {
    for (const reader of this.variable.reads.keys()) {
      if (reader === writer || !this.tree.dominates(writer, reader)) return false;
    }
    return true;
  }

  private indexOwners(sites: readonly Block[]): void {
    const { tree, starts, owners } = this;
    const open: Block[] = [];
    const closeUpTo = (position: number): void => {
      while (open.length > 0) {
        const innermost = open[open.length - 1];
        const end = tree.position(innermost) + tree.size(innermost);
        if (end > position) return;
        open.pop();
        starts.push(end);
        owners.push(open.at(-1));
      }
    };
    for (const position of new Int32Array(sites.map((site) => tree.position(site))).sort()) {
      closeUpTo(position);
      open.push(tree.preorder[position]);
      starts.push(position);
      owners.push(tree.preorder[position]);
    }
    closeUpTo(tree.preorder.length);
  }

  /** The variable's value at the end of a block, or before the function starts. */
  private leaving(block: Block | undefined): Value {
    const owner = block === undefined ? undefined : this.ownerAt(this.tree.position(block));
    if (owner !== undefined) return this.variable.writes.get(owner) ?? this.paramOf(owner);
    if (this.initial === undefined) {
      const cursor = this.fn.before(this.fn.entry.first ?? this.fn.entry.terminator);
      cursor.offset = undefined;
      this.initial = cursor.zero(this.variable.type);
    }
    return this.initial;
  }

  private ownerAt(position: number): Block | undefined {
    let low = 0;
    for (let high = this.starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= position) low = middle;
      else high = middle;
    }
    return this.owners[low];
  }

  private paramOf(block: Block): Value {
    let param = this.params.get(block);
    if (param === undefined) {
      param = this.fn.addParam(block, this.variable.type);
      param.name = this.variable.name;
      this.params.set(block, param);
    }
    return param;
  }
}
