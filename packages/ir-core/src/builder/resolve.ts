// Turns mutable variables into SSA once the graph is complete. A block gets a parameter only where definitions meet
// and a read can see it. Blocks go by their position in the dominator tree throughout.
import { type DominatorTree, dominators } from "../graph/dominator-tree.js";
import type { Func } from "../graph/function.js";
import type { Value } from "../graph/nodes.js";
import { Frontiers } from "./frontiers.js";
import type { VariableState } from "./variables.js";

/** In blocks. Below the first a frontier cannot be long, and beyond the second a live range is not followed. */
const [LARGE_FUNCTION, SHORT_LIFE] = [256, 64];

/** Replaces every placeholder with the value that reaches it. All blocks must be reachable. */
export function resolveVariables(fn: Func, variables: readonly VariableState[]): void {
  const read = variables.filter(({ accesses }) => accesses.some((access) => access.read !== undefined));
  if (read.length === 0) return;
  const tree = fn.get(dominators);
  const resolver = new Resolver(fn, tree);
  const scoped = read.map((variable) => ({ variable, scope: scopeDepth(tree, variable) }));
  // Outer variables go first, so that each of the inner ones need not search all the code around it.
  scoped.sort((a, b) => floorOf(a.scope) - floorOf(b.scope));
  for (const { variable, scope } of scoped) resolver.answerReads(variable, scope);
  resolver.replacePlaceholders();
  resolver.passArguments();
}

/** The depth of the deepest write that strictly dominates all reads, or -1. No join up there matters to a read. */
function scopeDepth(tree: DominatorTree, { accesses }: VariableState): number {
  let first = tree.preorder.length;
  let last = 0;
  for (const { block, read } of accesses) {
    if (read === undefined || block.isRemoved) continue;
    first = Math.min(first, tree.position(block));
    last = Math.max(last, tree.position(block));
  }
  let depth = -1;
  for (const { block, written } of accesses) {
    const position = tree.position(block);
    if (written === undefined || position >= first || last >= position + tree.size(block)) continue;
    depth = Math.max(depth, tree.depth(block));
  }
  return depth;
}

/** Rounds a scope's depth down, so that in all but deep code parameters come in the order of their variables. */
function floorOf(scope: number): number {
  return Math.max(scope, 0) & ~63;
}

/** One serves all the variables of a function, so that each costs only as much as it is used. */
class Resolver {
  private readonly frontiers: Frontiers;
  private readonly placeholders: Value[] = [];
  /** By a placeholder's id: what reaches it. That may be another placeholder, if one variable was copied to another. */
  private readonly answers: (Value | undefined)[];
  /** By position: for each of a block's new parameters in turn, the argument of each incoming edge. */
  private readonly newArguments: (Value[] | undefined)[];

  // The rest concerns the current variable.
  private variable!: VariableState;
  private initial: Value | undefined;
  /** By position. */
  private readonly written: (Value | undefined)[];
  private readonly params: (Value | undefined)[];
  private readonly paramPositions: number[] = [];
  /** From position `starts[i]` on, the nearest dominating write or join is at `owners[i]`, or -1 if there is none. */
  private readonly starts: Int32Array;
  private readonly owners: Int32Array;
  private rangeCount = 0;

  constructor(
    private readonly fn: Func,
    private readonly tree: DominatorTree,
  ) {
    const count = tree.preorder.length;
    this.frontiers = new Frontiers(tree);
    this.answers = new Array(fn.valueIdBound);
    this.newArguments = new Array(count);
    this.written = new Array(count);
    this.params = new Array(count);
    this.starts = new Int32Array(2 * count + 1);
    this.owners = new Int32Array(2 * count + 1);
  }

  answerReads(variable: VariableState, scope: number): void {
    const { tree, frontiers, paramPositions } = this;
    this.variable = variable;
    this.initial = undefined;
    frontiers.forgetUpTo(floorOf(scope));
    const sites = this.findSites(scope);
    this.indexOwners(sites);
    for (const { block, read } of variable.accesses) {
      if (read === undefined || block.isRemoved) continue;
      const position = tree.position(block);
      this.placeholders.push(read);
      this.answers[read.id] = frontiers.isJoin(position) ? this.paramAt(position) : this.entering(position);
    }
    // The list grows with the parameters that these arguments call for.
    for (let index = 0; index < paramPositions.length; index++) this.findArguments(paramPositions[index]);
    for (const position of sites) this.written[position] = this.params[position] = undefined;
    paramPositions.length = 0;
  }

  replacePlaceholders(): void {
    for (const placeholder of this.placeholders) this.fn.replaceAllUses(placeholder, this.settled(placeholder));
  }

  /** Each edge gets all its new arguments at once, which is much cheaper than one at a time. */
  passArguments(): void {
    const { preorder } = this.tree;
    for (let position = 0; position < preorder.length; position++) {
      const values = this.newArguments[position];
      if (values === undefined) continue;
      const { incoming } = preorder[position];
      for (let index = 0; index < incoming.length; index++) {
        const old = incoming[index].args;
        const args = new Array<Value>(old.length + values.length / incoming.length);
        let count = 0;
        for (; count < old.length; count++) args[count] = old[count];
        for (let at = index; at < values.length; at += incoming.length) args[count++] = this.settled(values[at]);
        this.fn.setArgs(incoming[index], args);
      }
    }
  }

  /** The blocks that define the variable: those that write it, and the joins where their values meet. */
  private findSites(scope: number): number[] {
    const sites: number[] = [];
    for (const { block, written } of this.variable.accesses) {
      if (written === undefined || block.isRemoved) continue;
      const position = this.tree.position(block);
      this.written[position] = written;
      sites.push(position);
    }
    if (sites.length === 1 && scope >= 0) this.frontiers.addJoins([]);
    else this.frontiers.addJoins(sites, this.tree.preorder.length > LARGE_FUNCTION ? this.shortLife() : undefined);
    return sites;
  }

  /** The blocks on entry to which the variable is alive, if they are few. Its frontier may still run on to the end. */
  private shortLife(): Set<number> | undefined {
    const { tree, variable } = this;
    if (variable.accesses.length > SHORT_LIFE) return undefined;
    const reads = variable.accesses.filter(({ block, read }) => read !== undefined && !block.isRemoved);
    const alive = new Set(reads.map(({ block }) => tree.position(block)));
    for (const position of alive) {
      const { incoming } = tree.preorder[position];
      if (alive.size + incoming.length > SHORT_LIFE) return undefined;
      for (const { block } of incoming)
        if (this.written[tree.position(block)] === undefined) alive.add(tree.position(block));
    }
    return alive;
  }

  private indexOwners(sites: readonly number[]): void {
    const { tree } = this;
    const sorted = sites.length === 1 ? sites : new Int32Array(sites).sort();
    const open = [-1];
    const ends = [tree.preorder.length + 1];
    this.rangeCount = 0;
    this.startRange(0, -1);
    for (let index = 0; ; index++) {
      const position = index < sorted.length ? sorted[index] : tree.preorder.length;
      while (ends[ends.length - 1] <= position) {
        open.pop();
        this.startRange(ends.pop() as number, open[open.length - 1]);
      }
      if (index === sorted.length) return;
      open.push(position);
      ends.push(position + tree.size(tree.preorder[position]));
      this.startRange(position, position);
    }
  }

  private startRange(start: number, owner: number): void {
    this.starts[this.rangeCount] = start;
    this.owners[this.rangeCount++] = owner;
  }

  private findArguments(position: number): void {
    const values = this.newArguments[position] ?? [];
    this.newArguments[position] = values;
    for (const edge of this.tree.preorder[position].incoming) values.push(this.leaving(this.tree.position(edge.block)));
  }

  /** The variable's value on entry to a block that is no join. */
  private entering(position: number): Value {
    const parent = this.tree.parent(this.tree.preorder[position]);
    return parent === undefined ? this.initialValue() : this.leaving(this.tree.position(parent));
  }

  /** The variable's value at the end of a block. */
  private leaving(position: number): Value {
    let low = 0;
    for (let high = this.rangeCount; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= position) low = middle;
      else high = middle;
    }
    const owner = this.owners[low];
    return owner < 0 ? this.initialValue() : (this.written[owner] ?? this.paramAt(owner));
  }

  private initialValue(): Value {
    if (this.initial === undefined) {
      const cursor = this.fn.before(this.fn.entry.first ?? this.fn.entry.terminator);
      cursor.offset = undefined;
      this.initial = cursor.zero(this.variable.type);
    }
    return this.initial;
  }

  private paramAt(position: number): Value {
    let param = this.params[position];
    if (param === undefined) {
      param = this.fn.addParam(this.tree.preorder[position], this.variable.type);
      param.name = this.variable.name;
      this.params[position] = param;
      this.paramPositions.push(position);
    }
    return param;
  }

  /** Follows answers to a real value, and shortens the chain for the next time. */
  private settled(start: Value): Value {
    let value = start;
    for (let next = this.answerTo(value); next !== undefined; next = this.answerTo(value)) value = next;
    for (let link = start; link !== value; ) {
      const next = this.answers[link.id] as Value;
      this.answers[link.id] = value;
      link = next;
    }
    return value;
  }

  private answerTo(value: Value): Value | undefined {
    return value.index < 0 ? this.answers[value.id] : undefined;
  }
}
