// What a call does, from the callee's code and that of its callees. Each answer comes from a walk of its own over
// facts about single functions, with a budget of its own, so it never depends on what was asked before.
import { type Block, dominators, type Func, type FunctionHandle, type Module, reversePostorder } from "@reknit/ir-core";
import { bodyBytes } from "../code-size.js";
import { DIVERGES, Effects } from "./effects.js";
import type { InstructionEffects } from "./instruction.js";
import { Results } from "./results.js";

/** How many functions, and how many bytes of their code, one answer may look at. */
const MAX_FUNCTIONS = 64;
const MAX_BYTES = 32_768;

const endless = new Effects(DIVERGES, 0, 0, 0n, 0n);

/** What one function's own code says. */
interface Facts {
  readonly effects: Effects;
  readonly callees: readonly FunctionHandle[];
  readonly canReturn: boolean;
  /** The callees that must return before it can. */
  readonly awaited: readonly FunctionHandle[];
}

const unknown: Facts = { effects: Effects.anything, callees: [], canReturn: true, awaited: [] };

/** Valid for one revision of a module. */
export class Summaries {
  readonly revision: number;
  readonly results: Results;
  readonly #facts = new Map<FunctionHandle, Facts>();
  readonly #effects = new Map<FunctionHandle, Effects>();
  readonly #neverReturns = new Map<FunctionHandle, boolean>();

  constructor(
    private readonly module: Module,
    private readonly instructions: InstructionEffects,
  ) {
    this.revision = module.revision;
    this.results = new Results(module);
  }

  effectsOf(handle: FunctionHandle): Effects {
    let effects = this.#effects.get(handle);
    if (effects === undefined) {
      effects = this.#summarize(handle);
      this.#effects.set(handle, effects);
    }
    return effects;
  }

  neverReturns(handle: FunctionHandle): boolean {
    let answer = this.#neverReturns.get(handle);
    if (answer === undefined) {
      answer = this.#awaitsDeadEnd(handle);
      this.#neverReturns.set(handle, answer);
    }
    return answer;
  }

  #summarize(root: FunctionHandle): Effects {
    const isOpen = new Map<FunctionHandle, boolean>();
    const stack: { handle: FunctionHandle; callees: FunctionHandle[] }[] = [];
    let effects = Effects.none;
    let bytes = 0;
    let next: FunctionHandle | undefined = root;
    do {
      if (next === undefined) {
        isOpen.set((stack.pop() as (typeof stack)[number]).handle, false);
      } else if (!isOpen.has(next)) {
        bytes += bodyBytes(next);
        if (bytes > MAX_BYTES || isOpen.size === MAX_FUNCTIONS) return Effects.anything;
        const facts = this.#factsOf(next);
        if (facts.effects === Effects.anything) return Effects.anything;
        effects = effects.union(facts.effects);
        isOpen.set(next, true);
        stack.push({ handle: next, callees: facts.callees.slice() });
      } else if (isOpen.get(next)) {
        effects = effects.union(endless);
      }
      next = stack.at(-1)?.callees.pop();
    } while (stack.length > 0);
    return effects;
  }

  #awaitsDeadEnd(root: FunctionHandle): boolean {
    const reached = new Set([root]);
    let bytes = 0;
    for (const handle of reached) {
      bytes += bodyBytes(handle);
      if (bytes > MAX_BYTES || reached.size > MAX_FUNCTIONS) return false;
      const facts = this.#factsOf(handle);
      if (!facts.canReturn) return true;
      for (const callee of facts.awaited) reached.add(callee);
    }
    return false;
  }

  #factsOf(handle: FunctionHandle): Facts {
    let facts = this.#facts.get(handle);
    if (facts === undefined) {
      const fn = this.module.read(handle);
      facts = fn === undefined ? unknown : gatherFacts(fn, this.instructions);
      this.#facts.set(handle, facts);
    }
    return facts;
  }
}

function gatherFacts(fn: Func, instructions: InstructionEffects): Facts {
  const callees = new Set<FunctionHandle>();
  const seen = new Set<Block>();
  const returns: Block[] = [];
  let effects = Effects.none;
  for (const block of fn.get(reversePostorder)) {
    seen.add(block);
    if (block.outgoing.some((edge) => seen.has(edge.target))) effects = effects.union(endless);
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      const { op, imm } = instruction;
      if (op.name === "return" || (op.calls && op.ends === "always")) returns.push(block);
      if (op.calls && imm.kind === "function") callees.add(imm);
      else effects = effects.union(op.calls ? Effects.anything : instructions.of(instruction));
    }
  }
  const awaited = returns.length === 0 || callees.size === 0 ? [] : callsBefore(fn, returns);
  return { effects, callees: [...callees], canReturn: returns.length > 0, awaited };
}

/** The direct calls without handlers that every path to one of these blocks' ends makes. */
function callsBefore(fn: Func, ends: readonly Block[]): FunctionHandle[] {
  const tree = fn.get(dominators);
  const calls: FunctionHandle[] = [];
  let block: Block | undefined = ends.reduce((a, b) => tree.commonDominator(a, b) as Block);
  for (; block !== undefined; block = tree.parent(block)) {
    for (const { op, imm, edges } of block.instructions()) {
      if (op.calls && imm.kind === "function" && edges.length === 0) calls.push(imm);
    }
  }
  return calls;
}
