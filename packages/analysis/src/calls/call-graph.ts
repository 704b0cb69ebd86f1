// Who may call whom. Besides the functions, the graph has a node for the host, which may call whatever it can get hold
// of, and one for each type of indirect call.
import type { CallSite, FunctionHandle, FunctionType, Module, TableHandle } from "@reknit/ir-core";
import { cyclicComponents } from "../cycles.js";
import { type Sites, sitesOf } from "./sites.js";
import { functionsIn, initialEntries } from "./tables.js";

/** Facts about the calls of a whole module, as its bodies now are. */
export interface CallGraph {
  /** Whether the function can be on the stack twice: by direct calls, through a table or through the host. */
  mayRecur(handle: FunctionHandle): boolean;
  /** Whether `caller`, which calls `callee`, can be entered again before that returns. Any host may do so, even WASI's. */
  mayReenter(caller: FunctionHandle, callee: CallSite["callee"]): boolean;
  /** Whether some of the table's entries are known for good. */
  isConstant(table: TableHandle): boolean;
  /** The function at this index of a table, if no code and no host can ever change that. */
  tableEntry(table: TableHandle, index: number): FunctionHandle | undefined;
  /** A guess at how much the function runs, for want of a profile. It is 1 for one plain call. */
  weight(handle: FunctionHandle): number;
  /** Whether it is among the `count` functions that look most like kernels: with loops, and few calls and branches. */
  isLikelyKernel(handle: FunctionHandle, count: number): boolean;
}

/** No recursion goes through these hosts' functions. That is a guess about depth, on which no result may rest. */
const LEAF_IMPORTS: ReadonlySet<string> = new Set(["wasi_snapshot_preview1", "wasi_unstable"]);
const LOOP_WEIGHT = 4;
const FAILURE_WEIGHT = 1 / 64;

class Graph implements CallGraph {
  readonly revision: number;
  readonly #sites: readonly Sites[];
  readonly #host: number;
  readonly #typeNodes = new Map<number, number>();
  readonly #successors: number[][];
  /** By node: which cycle it lies on, or -1. */
  readonly #cycles: Int32Array;
  readonly #entries = new Map<TableHandle, ReadonlyMap<number, FunctionHandle>>();
  readonly #referenced: readonly FunctionHandle[];
  readonly #writesTables: boolean;
  #weights: Float64Array | undefined;
  #kernelRanks: ReadonlyMap<FunctionHandle, number> | undefined;
  #reachingHost: ReadonlySet<number> | undefined;

  constructor(private readonly module: Module) {
    const { functions } = module;
    this.revision = module.revision;
    this.#sites = functions.map(sitesOf);
    this.#writesTables = this.#sites.some(({ writesTables }) => writesTables);
    this.#referenced = referencedFunctions(module);
    this.#host = functions.length;
    this.#successors = [...functions.map((): number[] => []), this.#referenced.map(({ index }) => index)];
    for (const handle of functions) this.#successors[handle.index] = this.#calleesOf(handle);
    this.#connectIndirectCalls();
    this.#cycles = new Int32Array(this.#successors.length).fill(-1);
    for (const [cycle, nodes] of cyclicComponents(this.#successors).entries())
      for (const node of nodes) this.#cycles[node] = cycle;
  }

  mayRecur({ index }: FunctionHandle): boolean {
    return this.#cycles[index] >= 0;
  }

  mayReenter(caller: FunctionHandle, callee: CallSite["callee"]): boolean {
    const node = callee.kind === "function" ? callee.index : this.#typeNodes.get(this.#rootOf(callee.type));
    this.#reachingHost ??= this.#findReachingHost();
    if (node === undefined || this.#reachingHost.has(node)) return true;
    return this.mayRecur(caller) && this.#cycles[node] === this.#cycles[caller.index];
  }

  isConstant(table: TableHandle): boolean {
    return this.#entriesOf(table).size > 0;
  }

  tableEntry(table: TableHandle, index: number): FunctionHandle | undefined {
    return this.#entriesOf(table).get(index);
  }

  weight({ index }: FunctionHandle): number {
    this.#weights ??= this.#weigh();
    return this.#weights[index];
  }

  isLikelyKernel(handle: FunctionHandle, count: number): boolean {
    this.#kernelRanks ??= new Map(
      this.module.functions.toSorted((a, b) => kernelScore(b) - kernelScore(a)).map((each, rank) => [each, rank]),
    );
    return (this.#kernelRanks.get(this.module.functions[handle.index]) as number) < count;
  }

  #findReachingHost(): Set<number> {
    const callers = this.#successors.map((): number[] => []);
    for (const [node, callees] of this.#successors.entries()) for (const callee of callees) callers[callee].push(node);
    const reaching = new Set([this.#host]);
    for (const { kind, index } of this.module.imports) if (kind === "function") reaching.add(index);
    for (const node of reaching) for (const caller of callers[node]) reaching.add(caller);
    return reaching;
  }

  #entriesOf(table: TableHandle): ReadonlyMap<number, FunctionHandle> {
    let entries = this.#entries.get(table);
    entries ??= this.#writesTables ? new Map() : initialEntries(this.module, table);
    this.#entries.set(table, entries);
    return entries;
  }

  #calleesOf(handle: FunctionHandle): number[] {
    if (handle.import !== undefined) return LEAF_IMPORTS.has(handle.import.module) ? [] : [this.#host];
    const { calls, isOpaque } = this.#sites[handle.index];
    const nodes = calls.map(({ callee }) => (callee.kind === "function" ? callee.index : this.#nodeOf(callee.type)));
    return [...new Set(isOpaque ? [...nodes, this.#host] : nodes)];
  }

  #nodeOf(type: FunctionType): number {
    const root = this.#rootOf(type);
    if (!this.#typeNodes.has(root)) this.#typeNodes.set(root, this.#successors.push([]) - 1);
    return this.#typeNodes.get(root) as number;
  }

  /** A call can only succeed if both types lead to the same last supertype. */
  #rootOf(type: FunctionType): number {
    let root = this.module.types[type.index];
    while (root.supertype !== undefined) root = this.module.types[root.supertype];
    return root.canonical;
  }

  #connectIndirectCalls(): void {
    const { tables, exports, elements } = this.module;
    const holdsForeign =
      this.#writesTables ||
      tables.some((table) => table.import !== undefined || table.init !== undefined || table.max !== table.min) ||
      exports.some(({ entity }) => entity.kind === "table") ||
      elements.some(({ items }) => items.some((item) => item.some((step) => step.imm.kind === "global")));
    // A reference may come from anywhere.
    const callsReferences = this.#sites.some(({ calls }) => calls.some(({ callee }) => callee.kind === "reference"));
    if (holdsForeign || callsReferences)
      for (const node of this.#typeNodes.values()) this.#successors[node].push(this.#host);
    for (const { type, index } of this.#referenced) {
      const node = this.#typeNodes.get(this.#rootOf(type));
      if (node !== undefined) this.#successors[node].push(index);
    }
  }

  /** Counts calls, more of them in loops, among the functions that run while nothing fails. */
  #weigh(): Float64Array {
    const calls = new Float64Array(this.#host);
    const usual = new Set([...this.#referenced, ...(this.module.start === undefined ? [] : [this.module.start])]);
    for (const { index } of usual) calls[index] = 1;
    for (const { index } of usual) {
      for (const { callee, loopDepth, isDeadEnd } of this.#sites[index].calls) {
        if (callee.kind !== "function" || isDeadEnd) continue;
        calls[callee.index] += LOOP_WEIGHT ** Math.min(loopDepth, 2);
        usual.add(callee);
      }
    }
    return calls.map((count) => (count === 0 ? FAILURE_WEIGHT : Math.sqrt(count)));
  }
}

function kernelScore({ body }: FunctionHandle): number {
  const outline = body?.kind === "encoded" ? body.outline : undefined;
  return outline === undefined ? 0 : outline.loopDepth / (4 + outline.calls.length + outline.choiceCount);
}

/** The functions that a reference can exist to. */
function referencedFunctions(module: Module): FunctionHandle[] {
  const referenced = new Set<FunctionHandle>();
  for (const { entity } of module.exports) if (entity.kind === "function") referenced.add(entity);
  const expressions = [
    ...module.elements.flatMap(({ items }) => items),
    ...[...module.globals, ...module.tables].map(({ init }) => init),
  ];
  for (const handle of expressions.flatMap(functionsIn)) referenced.add(handle);
  // A binary declares what its code refers to. IR need not.
  for (const { body } of module.functions) {
    for (const block of body?.kind === "ir" ? body.blocks() : []) {
      for (const { op, imm } of block.instructions()) if (!op.calls && imm.kind === "function") referenced.add(imm);
    }
  }
  return [...referenced];
}

const graphs = new WeakMap<Module, Graph>();

/** The module's call graph. It reads no body's code again, and is kept until the module changes. */
export function callGraphOf(module: Module): CallGraph {
  let graph = graphs.get(module);
  if (graph?.revision !== module.revision) {
    graph = new Graph(module);
    graphs.set(module, graph);
  }
  return graph;
}
