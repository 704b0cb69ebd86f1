// Follows control from one edge for as long as its way is known.
import { type Loop, type LoopForest, loops } from "@reknit/analysis";
import type { Block, Edge, Func, Instruction, Value } from "@reknit/ir-core";
import { cyclesOf, isBranch, keptInstructions } from "../cost.js";
import { followsCounters } from "../known/counters.js";
import { type Expression, Expressions, MAX_DEPTH } from "../known/expressions.js";
import { Knowledge } from "../known/knowledge.js";
import { mayWrite, placeRead, type Version } from "../known/versions.js";

/** A block of a path, by the edge that leaves it. */
export interface Step {
  readonly edge: Edge;
  /** Its branch is not decided, and stays in the copy. The other ways leave the loop. */
  readonly isOpen: boolean;
}

/** Blocks that run one after another. The last ends in a branch whose way is known. */
export interface Path {
  readonly steps: readonly Step[];
  /** What a copy of it holds, and what it saves each time. */
  readonly instructions: number;
  readonly cycles: number;
  /** The loop whose header it passes, if it ends inside that loop. */
  readonly dispatcher: Loop | undefined;
  /** It comes round that loop, and its way depends on what changed in the iteration. */
  readonly carriesState: boolean;
}

/** Which paths are wanted: those that pass a header and stay in its loop, or all others. */
export type PathKind = "dispatch" | "local";

const MAX_STEPS = 48;
const MAX_OPEN_STEPS = 3;
/** A path that is too long to copy is followed this much further, to say that it was missed. */
const LOOKAHEAD = 64;

export class Tracer {
  readonly knowledge = new Knowledge();
  readonly expressions: Expressions;
  /** The branches that only the limit on copies kept from being skipped. */
  readonly tooFar = new Set<Instruction>();
  private readonly forest: LoopForest;
  private readonly sizes: Int32Array;

  constructor(
    fn: Func,
    private readonly kind: PathKind,
    private readonly maxCopy: number,
  ) {
    this.expressions = new Expressions(fn);
    this.forest = fn.get(loops);
    this.sizes = new Int32Array(fn.blockIdBound).fill(-1);
  }

  /** False if no path starts with this edge, whatever is known. */
  mayStart({ isHandler, target }: Edge): boolean {
    if (isHandler || target.incoming.length < 2) return false;
    if (target.terminator.op.name !== "br" && !isBranch(target.terminator)) return false;
    return this.kind === "local" || this.forest.loopOf(target) !== undefined;
  }

  /** The longest path worth taking from this edge, given what `knowledge` holds. */
  trace(start: Edge): Path | undefined {
    if (!this.mayStart(start)) return undefined;
    const isDispatch = this.kind === "dispatch";
    const walk = new Walk(this.expressions, start);
    const steps: Step[] = [];
    let best: Path | undefined;
    let crossed: Loop | undefined;
    let [instructions, cycles, openCount] = [0, 0, 0];
    for (let edge = start; steps.length < MAX_STEPS && walk.enter(edge); ) {
      const block = edge.target;
      const { terminator } = block;
      if (terminator.op.name !== "br" && !isBranch(terminator)) break;
      const loop = this.forest.loopOf(block);
      if (loop?.header === block) {
        if (crossed !== undefined) break;
        crossed = loop;
      }
      instructions += this.sizeOf(block);
      const added = instructions - (best?.instructions ?? 0);
      if (added > this.maxCopy + (best === undefined ? LOOKAHEAD : 0)) break;
      const operand = isBranch(terminator) ? walk.describe(terminator.args[0]) : undefined;
      const known = operand === undefined ? terminator.edges[0] : this.knowledge.decide(terminator, operand);
      const next = known ?? (isDispatch && best === undefined ? onlyWayOn(terminator, loop) : undefined);
      if (next === undefined || (known === undefined && ++openCount > MAX_OPEN_STEPS)) break;
      steps.push({ edge: next, isOpen: known === undefined });
      edge = next;
      if (known === undefined) instructions += 2;
      if (known === undefined || operand === undefined) continue;
      cycles += cyclesOf(terminator);
      const dispatcher = crossed?.contains(next.target) || crossed?.contains(block) ? crossed : undefined;
      const staysInside = crossed?.contains(next.target) === true;
      if (isDispatch ? dispatcher === undefined : staysInside) continue;
      if (added > this.maxCopy) {
        this.tooFar.add(terminator);
        break;
      }
      // A counter has each value once, so threading `i == 0` on to `i == 1` would only peel iterations.
      const carriesState =
        best?.carriesState ||
        (staysInside &&
          crossed?.contains(start.block) === true &&
          operand !== this.expressions.of(terminator.args[0]) &&
          !followsCounters(terminator.args[0], crossed));
      best = {
        steps: steps.slice(),
        instructions,
        cycles,
        dispatcher: isDispatch ? dispatcher : undefined,
        carriesState,
      };
      // What follows the dispatch may be a loop that only threading will show, and must not be entered at its middle.
      if (isDispatch && (terminator.op.name === "br_table" || !this.continuesDispatch(next.target))) break;
      if (instructions > 2 * this.maxCopy) break;
    }
    return best;
  }

  private continuesDispatch(block: Block): boolean {
    return block.incoming.length === 1 && isBranch(block.terminator) && this.sizeOf(block) === 0;
  }

  private sizeOf(block: Block): number {
    if (this.sizes[block.id] < 0) this.sizes[block.id] = keptInstructions(block);
    return this.sizes[block.id];
  }
}

/** The edge of a `br_if` that stays in the loop, if the other leaves it. */
function onlyWayOn({ op, edges }: Instruction, loop: Loop | undefined): Edge | undefined {
  if (op.name !== "br_if" || loop === undefined) return undefined;
  const staying = edges.filter(({ target }) => loop.contains(target));
  return staying.length === 1 ? staying[0] : undefined;
}

/** The values along one path. One that the path has defined is new, even if an earlier iteration had it too. */
class Walk {
  private readonly entered: Edge[] = [];
  private readonly positions = new Map<Block, number>();
  private readonly defined = new Map<Value, Expression>();

  constructor(
    private readonly expressions: Expressions,
    private readonly start: Edge,
  ) {}

  /** False if the path has been there. */
  enter(edge: Edge): boolean {
    if (this.positions.has(edge.target)) return false;
    this.positions.set(edge.target, this.entered.push(edge) - 1);
    return true;
  }

  /** A value as the block at `position` sees it. At -1, that is the block which the path starts from. */
  describe(value: Value, position = this.entered.length - 1, depth = MAX_DEPTH): Expression {
    const { definition } = value;
    const definedAt = this.positions.get(value.block);
    if (definedAt === undefined || definedAt > position) return this.expressions.of(value);
    let found = this.defined.get(value);
    if (found === undefined) {
      const operand = (arg: Value): Expression => this.describe(arg, definedAt, depth - 1);
      found =
        definition.kind === "block"
          ? this.describe(this.entered[definedAt].args[value.index], definedAt - 1, depth)
          : this.expressions.describe(value, depth, operand, (read) => this.versionAt(read, definedAt));
      this.defined.set(value, found);
    }
    return found;
  }

  /** What the start of the path left, unless the path itself may have written there. */
  private versionAt(read: Instruction, position: number): Version | undefined {
    const place = placeRead(read);
    if (place === undefined) return undefined;
    for (const { target } of this.entered.slice(0, position + 1)) {
      for (let at = target.first; at !== undefined && at !== read; at = at.next)
        if (mayWrite(at, place)) return undefined;
    }
    return this.expressions.versions.at(this.start.block, place);
  }
}
