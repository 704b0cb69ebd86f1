// Visits every edge with the facts of all the branches that dominate it.
import { loops } from "@reknit/analysis";
import { type Block, dominators, type Edge, type Func, type Instruction } from "@reknit/ir-core";
import { isBranch } from "../cost.js";
import { type Choice, findChoice } from "./choices.js";
import { type Path, type PathKind, Tracer } from "./trace.js";

/** The edges that take the same path, and so can share one copy of it. */
export interface Thread {
  readonly path: Path;
  readonly entries: readonly Edge[];
}

export interface Findings {
  readonly threads: Thread[];
  /** The edges whose way is known once a choice among their arguments is a branch. */
  readonly choices: { readonly edge: Edge; readonly choice: Choice }[];
  /** The edges that their branch always takes. A search for dispatch leaves them out. */
  readonly certain: Edge[];
  readonly tooFar: ReadonlySet<Instruction>;
}

export function findThreads(fn: Func, kind: PathKind, maxCopy: number): Findings {
  const tracer = new Tracer(fn, kind, maxCopy);
  const { knowledge, expressions } = tracer;
  const assumeTaken = (edge: Edge): void => {
    if (isBranch(edge.instruction)) knowledge.assumeTaken(edge, expressions.of(edge.instruction.args[0]));
  };
  const threads = new Map<string, { path: Path; entries: Edge[] }>();
  const findings: Findings = { threads: [], choices: [], certain: [], tooFar: tracer.tooFar };
  const tree = fn.get(dominators);
  /** By depth in the tree: how many facts held before the block there. */
  const marks: number[] = [];
  for (const block of kind === "dispatch" ? leadingToLoops(fn) : tree.preorder) {
    const depth = tree.depth(block);
    if (depth < marks.length) knowledge.forgetSince(marks[depth]);
    marks.length = depth;
    marks.push(knowledge.mark);
    if (block.incoming.length === 1) assumeTaken(block.incoming[0]);
    const { terminator } = block;
    const mayFold = kind === "local" && isBranch(terminator);
    const certain = mayFold ? knowledge.decide(terminator, expressions.of(terminator.args[0])) : undefined;
    if (certain !== undefined) {
      findings.certain.push(certain);
      continue;
    }
    for (const edge of terminator.edges) {
      if (!tracer.mayStart(edge)) continue;
      const { mark } = knowledge;
      assumeTaken(edge);
      const path = tracer.trace(edge);
      if (path !== undefined) {
        const key = path.steps.map(({ edge, isOpen }) => `${edge.block.id}${isOpen ? "?" : ":"}${edge.index}`).join();
        const thread = threads.get(key) ?? { path, entries: [] };
        if (path.carriesState) thread.path = path;
        thread.entries.push(edge);
        threads.set(key, thread);
      } else {
        const choice = findChoice(tracer, edge);
        if (choice !== undefined) findings.choices.push({ edge, choice });
      }
      knowledge.forgetSince(mark);
    }
  }
  for (const thread of threads.values()) findings.threads.push(thread);
  return findings;
}

/** The blocks that dominate an edge into some block of a loop, in preorder. No other's facts matter to a dispatch. */
function leadingToLoops(fn: Func): Block[] {
  const [tree, forest] = [fn.get(dominators), fn.get(loops)];
  const leads = new Uint8Array(fn.blockIdBound);
  for (const block of tree.preorder.toReversed()) {
    if (block.outgoing.some(({ target }) => forest.loopOf(target) !== undefined)) leads[block.id] = 1;
    leads[(tree.parent(block) ?? block).id] |= leads[block.id];
  }
  return tree.preorder.filter(({ id }) => leads[id] === 1);
}
