// The graph that the stages of lowering hand to one another. It is built beside the IR, which is never edited.
import type { Func, Instruction, TagHandle, Value, ValueType } from "@reknit/ir-core";
import type { Step } from "./steps.js";

/** Indexes `Graph.types`. A value's variable is its id, and lowering adds more after those. */
export type Variable = number;

// The arrays of a graph are filled by `push`. Once optimized, V8's `map` makes arrays of another internal kind, and each
// stage that had been compiled for the first kind is compiled again.
export const NONE: never[] = [];

/** How control leaves a node. */
export type Ending =
  | "jump"
  /** To the first jump if the condition on the stack is nonzero, else to the second. */
  | "branch"
  | "table"
  /** The code ends in a trap, a throw or a tail call. */
  | "stop"
  /** The legacy `rethrow` of what `Node.rethrows` caught. */
  | "rethrow";

/** One assignment of a parallel copy. */
export interface Move {
  /** Pushes the value. */
  readonly source: Step;
  readonly target: Variable;
  /** The one jump that needs it, if no other does. */
  readonly owner: Jump | undefined;
}

export class Jump {
  /** One for each parameter of `to`. They mean nothing once the copies are placed. */
  args: Variable[] = NONE;
  weight: number | undefined = undefined;
  /** For a branch's jump, pushes what `to` takes on the stack. It may run at `Node.conditionStart` or any time after. */
  carries: Step | undefined = undefined;

  constructor(
    readonly from: Node,
    public to: Node,
  ) {}
}

/** What makes a node a landing: the place where a caught exception arrives. Only handler jumps enter it. */
export interface Catch {
  readonly tag: TagHandle | undefined;
  readonly payload: readonly Variable[];
  readonly exception: Variable;
  /** In the legacy encoding, the landing that gets what this one does not catch. */
  outer: Node | undefined;
  /** In the legacy encoding, how many nodes rethrow its exception and so must lie in its `catch`. */
  rethrowCount: number;
}

/** Straight-line code. All that can throw in it has the same handlers. */
export class Node {
  params: Variable[] = NONE;
  /** The instructions to run, until `stackify` turns them into `code`. */
  body: Instruction[] = NONE;
  /** What the ending takes from the stack: a condition, an index or the function's results. */
  operands: readonly Value[] = NONE;
  code: Step[] = NONE;
  /** For a branch or a table, a parallel copy between the code and the ending. */
  moves: Move[] = NONE;
  ending: Ending = "stop";
  /** The offset of the terminator that the ending comes from. */
  offset: number | undefined = undefined;
  jumps: Jump[] = NONE;
  /** For a table, the jump that each index takes. The last is the default. */
  cases: readonly number[] = NONE;
  /** Jumps to landings, in the order in which they are tried. */
  handlers: Jump[] = NONE;
  incoming: Jump[] = [];
  throws = false;
  rethrows: Node | undefined = undefined;
  catches: Catch | undefined = undefined;
  /** What is on the stack when it is entered. */
  takes: readonly ValueType[] = NONE;
  /** Where the code of a branch's condition starts. Known only if one of its jumps carries a value. */
  conditionStart = -1;

  constructor(
    readonly id: number,
    /** Its place in the function's layout. */
    public rank: number,
  ) {}
}

export class Graph {
  /** By id. Some may have become unreachable. */
  readonly nodes: Node[] = [];
  readonly entry: Node;
  /** Jumping here returns. It takes the function's results and has no code. */
  readonly exit: Node;
  /** By id. */
  readonly instructions: Instruction[];
  /** By variable: the type of a local that can hold it. */
  readonly types: ValueType[];
  hasHandlers = false;

  constructor(
    readonly fn: Func,
    readonly isLegacy: boolean,
  ) {
    this.instructions = new Array(fn.instructionIdBound);
    this.types = new Array(fn.valueIdBound).fill("i32");
    this.entry = this.addNode(0);
    this.exit = this.addNode(fn.blockIdBound * RANKS_PER_BLOCK);
    this.exit.takes = fn.handle.type.results;
  }

  addNode(rank: number): Node {
    const node = new Node(this.nodes.length, rank);
    this.nodes.push(node);
    return node;
  }

  addVariable(type: ValueType): Variable {
    return this.types.push(type) - 1;
  }

  /** A node with the same code and successors, which nothing enters yet. */
  clone(node: Node): Node {
    const twin = Object.assign(this.addNode(node.rank), node, { id: this.nodes.length - 1, incoming: [] });
    const copy = (jump: Jump): Jump => Object.assign(connect(twin, jump.to), { weight: jump.weight });
    twin.code = node.code.slice();
    twin.jumps = node.jumps.map(copy);
    twin.handlers = node.handlers.map(copy);
    twin.moves = node.moves.map((move) => ({
      ...move,
      owner: move.owner && twin.jumps[node.jumps.indexOf(move.owner)],
    }));
    twin.catches = node.catches && { ...node.catches };
    return twin;
  }

  /** Makes every `incoming` list exact again, and returns the reachable nodes. */
  relink(): Node[] {
    for (const node of this.nodes) node.incoming = [];
    const reached = [this.entry];
    for (let index = 0; index < reached.length; index++) {
      const jumps = successorsOf(reached[index]);
      for (let at = 0; at < jumps.length; at++)
        if (jumps[at].to.incoming.push(jumps[at]) === 1) reached.push(jumps[at].to);
    }
    return reached;
  }
}

/** Leaves room for the nodes that go just before and just after a block. */
export const RANKS_PER_BLOCK = 4;

export function connect(from: Node, to: Node): Jump {
  const jump = new Jump(from, to);
  to.incoming.push(jump);
  return jump;
}

export function endWithJump(from: Node, to: Node): Jump {
  from.ending = "jump";
  from.jumps = [connect(from, to)];
  return from.jumps[0];
}

/** The old target's `incoming` keeps the jump until the next `relink`. */
export function redirect(jump: Jump, to: Node): void {
  jump.to = to;
  to.incoming.push(jump);
}

export function successorsOf(node: Node): readonly Jump[] {
  return node.handlers.length === 0 ? node.jumps : node.jumps.concat(node.handlers);
}

/** The share of a branch's weight that makes one of its jumps the likely one. */
const STRONG_BIAS = 0.9;

/** Whether the first jump is the likely one; undefined if neither is. */
export function biasOf({ weight: first = 0 }: Jump, { weight: second = 0 }: Jump): boolean | undefined {
  return first !== second && Math.max(first, second) >= STRONG_BIAS * (first + second) ? first > second : undefined;
}

/** A table that maps each variable to itself. */
export function identity(count: number): Int32Array {
  const table = new Int32Array(count);
  for (let variable = 0; variable < count; variable++) table[variable] = variable;
  return table;
}
