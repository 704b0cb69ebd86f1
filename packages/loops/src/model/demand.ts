// Works back from the stores and the results to what each fragment must compute, and to where it gets the rest.
import type { Polynomial } from "@reknit/analysis";
import type { Instruction, Value } from "@reknit/ir-core";
import { Refusal } from "../refusal.js";
import type { Draft } from "./draft.js";
import type { Predicate, Reference, Reload } from "./nest.js";
import { type Forwarding, findForwarding, findReload, isReload } from "./reloads.js";
import type { Fragment } from "./structure.js";
import { type Web, Webs } from "./webs.js";

const MAX_RECOMPUTED_DEPTH = 5;
/** These cost more than the cache misses that repeating them could save. */
const SLOW_OPERATIONS: ReadonlySet<string> = new Set(["div", "sqrt"]);

/** How a fragment gets a value that it does not make itself. */
export type Source =
  | { readonly kind: "polynomial"; readonly polynomial: Polynomial }
  | { readonly kind: "recomputed"; readonly instruction: Instruction }
  | { readonly kind: "reloaded"; readonly reload: Reload }
  | { readonly kind: "scalar"; readonly scalar: Web }
  | Forwarding;

/** What a fragment must do once it no longer runs next to its neighbours. */
export interface Slice {
  readonly fragment: Fragment;
  /** Its predicates that its loops' bounds do not imply. */
  readonly tests: readonly Predicate[];
  /** The part of its own code that matters. */
  readonly instructions: Set<Instruction>;
  readonly params: Set<Value>;
  /** Fetched before that code runs. */
  readonly sources: Map<Value, Source>;
  /** Written after it: the value for each of the fragment's exits, or one for all. */
  readonly writes: Map<Web, readonly Value[]>;
  readonly reloads: Reload[];
}

/**
 * The fragments that do anything, in order. `results` get the values that are used after the nest. A value is loaded
 * again wherever it can be found and `mayReload` agrees, and otherwise stays in a scalar.
 */
export function findSlices(
  draft: Draft,
  results: ReadonlyMap<Value, Web>,
  mayReload: (reload: Reload) => boolean,
): Slice[] {
  return new Demand(draft, mayReload).run(results);
}

class Demand {
  readonly #slices = new Map<Fragment, Slice>();
  readonly #pending: [Value, Slice][] = [];
  readonly #ownScalars = new Map<Value, Web>();
  readonly #live = new Set<Web>();
  readonly #references: ReadonlyMap<Instruction, Reference>;
  readonly #webs: Webs;

  constructor(
    private readonly draft: Draft,
    private readonly mayReload: (reload: Reload) => boolean,
  ) {
    this.#references = new Map(draft.references.map((reference) => [reference.pattern.instruction, reference]));
    const carried = draft.structure.fragments.flatMap((fragment) =>
      (fragment.blocks[0]?.params ?? []).filter(
        (param) => !(draft.polynomialOf(param, fragment) ?? this.#forwarding(param, fragment)),
      ),
    );
    this.#webs = new Webs(draft, carried);
  }

  run(results: ReadonlyMap<Value, Web>): Slice[] {
    const { references, structure, interrupt } = this.draft;
    const { fragments } = structure;
    for (const { isStore, pattern, place } of references) {
      if (isStore) this.#keep(pattern.instruction, this.#sliceOf(fragments[place.index]));
    }
    for (const { block } of interrupt?.incoming ?? []) this.#sliceOf(structure.owners.get(block) as Fragment);
    for (const [value, scalar] of results) {
      const slice = this.#sliceOf(fragments[fragments.length - 1]);
      slice.writes.set(scalar, [value]);
      this.#pending.push([value, slice]);
    }
    for (const [value, slice] of this.#pending) this.#provide(value, slice);
    return fragments.flatMap((fragment) => this.#slices.get(fragment) ?? []);
  }

  #sliceOf(fragment: Fragment): Slice {
    const { draft } = this;
    let slice = this.#slices.get(fragment);
    if (slice !== undefined) return slice;
    const tests = fragment.predicates.filter((predicate) => !draft.isImplied(predicate, fragment));
    slice = {
      fragment,
      tests,
      instructions: new Set(),
      params: new Set(),
      sources: new Map(),
      writes: new Map(),
      reloads: [],
    };
    this.#slices.set(fragment, slice);
    for (const test of tests) this.#pending.push([draft.edgeOf(test).instruction.args[0], slice]);
    for (const block of fragment.blocks) if (draft.branchesWithin(block)) this.#keep(block.terminator, slice);
    return slice;
  }

  #keep(instruction: Instruction, slice: Slice): void {
    if (slice.instructions.has(instruction)) return;
    slice.instructions.add(instruction);
    const isExact = this.#references.get(instruction)?.access !== undefined;
    for (const arg of instruction.args.slice(isExact ? 1 : 0)) this.#pending.push([arg, slice]);
  }

  #provide(value: Value, slice: Slice): void {
    const { draft } = this;
    const { fragment } = slice;
    if (draft.root.isInvariant(value) || slice.sources.has(value) || slice.params.has(value)) return;
    const isOwn = draft.ownerOf(value) === fragment && value.definition !== fragment.blocks[0];
    if (isOwn && !draft.iterations.rows.covered.has(value)) {
      if (value.instruction !== undefined) this.#keep(value.instruction, slice);
      else {
        slice.params.add(value);
        for (const edge of value.block.incoming) this.#pending.push([edge.args[value.index], slice]);
      }
      return;
    }
    const source = this.#findSource(value, fragment, 0) ?? this.#ownScalar(value, fragment);
    slice.sources.set(value, source);
    switch (source.kind) {
      case "polynomial":
        return;
      case "recomputed":
        for (const arg of source.instruction.args) this.#pending.push([arg, slice]);
        return;
      case "reloaded":
        slice.reloads.push(source.reload);
        return;
      case "forwarded":
        slice.reloads.push(source.reload);
        for (const start of source.starts) {
          if (isReload(start)) slice.reloads.push(start);
          else this.#pending.push([start, slice]);
        }
        return;
      case "scalar":
        this.#fill(source.scalar);
    }
  }

  #forwarding(value: Value, user: Fragment): Forwarding | undefined {
    const found = findForwarding(this.draft, value, user);
    return found && [found.reload, ...found.starts.filter(isReload)].every(this.mayReload) ? found : undefined;
  }

  #findSource(value: Value, user: Fragment, depth: number): Source | undefined {
    const { draft } = this;
    const polynomial = draft.polynomialOf(value, user);
    if (polynomial !== undefined) return { kind: "polynomial", polynomial };
    const web = this.#webs.holding(value, user);
    if (web !== undefined && !this.#isStaleForTest(web, value, user))
      return { kind: "scalar", scalar: this.#lastOf(web, value, user) };
    const forwarding = this.#forwarding(value, user);
    if (forwarding !== undefined) return forwarding;
    const reload = findReload(draft, value, user);
    if (reload !== undefined && this.mayReload(reload)) return { kind: "reloaded", reload };

    const { instruction } = value;
    if (instruction === undefined || !instruction.op.pure || SLOW_OPERATIONS.has(instruction.op.mnemonic))
      return undefined;
    const isAtHand = (arg: Value): boolean =>
      draft.root.isInvariant(arg) ||
      (depth < MAX_RECOMPUTED_DEPTH && this.#findSource(arg, user, depth + 1) !== undefined);
    return instruction.args.every(isAtHand) ? { kind: "recomputed", instruction } : undefined;
  }

  /** A statement repeats the tests around it also when they fail, and the other way may have written the scalar by then. */
  #isStaleForTest(web: Web, value: Value, user: Fragment): boolean {
    const { draft } = this;
    return user.predicates.some((predicate) => {
      const edge = draft.edgeOf(predicate);
      if (!this.#webs.isWrittenBetween(web, draft.structure.owners.get(edge.block) as Fragment, user)) return false;
      const inputs = new Set([edge.instruction.args[0]]);
      for (const input of inputs) {
        const { definition, index } = input;
        if (draft.root.isInvariant(input) || definition.kind === "edge") continue;
        const sources =
          definition.kind === "block" ? definition.incoming.map(({ args }) => args[index]) : definition.args;
        for (const source of sources) inputs.add(source);
      }
      return inputs.has(value);
    });
  }

  /** A web that starts afresh in each outer iteration need not last: its last value is copied out of it. */
  #lastOf(web: Web, value: Value, user: Fragment): Web {
    const { root, indices } = this.draft;
    if (user.dimensions.length > 0 || web.members.some(({ block }) => block === root.header)) return web;
    return { type: value.type, members: [value], maker: this.draft.endsOf(indices.dimensions[0]).bottom };
  }

  /** The fragment that makes the value copies it there, so even a parameter outlives what replaces it in its web. */
  #ownScalar(value: Value, user: Fragment): Source {
    const maker = this.draft.ownerOf(value);
    if (maker === user) throw new Refusal("carried-value");
    const scalar = this.#ownScalars.get(value) ?? { type: value.type, members: [value], maker };
    this.#ownScalars.set(value, scalar);
    return { kind: "scalar", scalar };
  }

  #fill(web: Web): void {
    if (this.#live.has(web)) return;
    this.#live.add(web);
    for (const fragment of this.draft.structure.fragments) {
      if (web.maker !== undefined && web.maker !== fragment) continue;
      const values = web.maker === undefined ? this.#webs.written(web, fragment) : web.members;
      if (values === undefined) continue;
      const slice = this.#sliceOf(fragment);
      slice.writes.set(web, values);
      for (const value of values) this.#pending.push([value, slice]);
    }
  }
}
