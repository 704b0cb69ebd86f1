// Inlines into one function, a level of calls at a time, so that each level sees the constants and counts of the last.
import {
  blockFrequency,
  bodyBytes,
  callGraphOf,
  type Frame,
  frame,
  headroom,
  type Loop,
  loops,
} from "@reknit/analysis";
import { type Block, displayName, type Func, type FunctionHandle, type Instruction } from "@reknit/ir-core";
import { cleanUp, inlineCall, removeRedundantParams, simplifyControlFlow } from "@reknit/transform";
import { canLift, isWorthGuessing, type Offer, offersFor, type Site } from "./cost.js";
import { promoteCalls } from "./indirect.js";
import type { Context } from "./options.js";
import { type RefusalCode, refusal } from "./reasons.js";
import { buildVariant } from "./variant.js";

/** Engines take more than linear time to compile a large function, and allocate its registers worse. */
const MAX_ADDED = { bytes: 6000, share: 0.5 };
/** Without a profile, a call that is expected this rarely is on the way to a failure. */
const RARE = 0.01;
/** A call that ran less often is not worth reading its callee. */
const HOT = { count: 16, share: 1e-6 };
const INTERPRETER_CASES = 32;

export class Inliner {
  /** The calls to look at next, each with the callees that it came out of. */
  #pending = new Map<Instruction, readonly FunctionHandle[]>();
  #room: number;
  /** If the function can recur. */
  readonly #frame: Frame | undefined;

  constructor(
    private readonly fn: Func,
    private readonly context: Context,
  ) {
    for (const call of callsIn(fn.blocks())) this.#pending.set(call, []);
    this.#room = Math.min(MAX_ADDED.bytes + MAX_ADDED.share * bodyBytes(fn.handle), fn.get(headroom));
    const mayRecur = !context.options.force && callGraphOf(fn.module).mayRecur(fn.handle);
    this.#frame = mayRecur ? fn.get(frame) : undefined;
  }

  run(): void {
    const { fn, context } = this;
    const { revision: original } = fn;
    for (let depth = 0; depth < context.options.maxDepth && this.#pending.size > 0; depth++) {
      const { revision } = fn;
      const origins = this.#pending;
      this.#pending = new Map();
      const indirect = callsIn(fn.blocks()).filter((call) => origins.has(call) && call.imm.kind === "indirect");
      promoteCalls(fn, indirect, context, (made, replaced) => origins.set(made, origins.get(replaced) ?? []));
      const chosen = this.#choose(this.#sitesAmong(origins));
      // From last to first, so that no long block is split again and again.
      for (const call of callsIn(fn.blocks()).reverse()) {
        const choice = chosen.get(call);
        if (choice !== undefined) this.#inline(...choice, origins.get(call) ?? []);
      }
      if (fn.revision === revision) continue;
      // Each copy has had its own constants folded, so this is enough to show the next level its arguments.
      simplifyControlFlow(fn);
      removeRedundantParams(fn);
    }
    if (fn.revision !== original) cleanUp(fn, { numberValues: false });
  }

  #sitesAmong(origins: ReadonlyMap<Instruction, readonly FunctionHandle[]>): Site[] {
    const { fn, context } = this;
    const isProfiled = fn.entryCount !== undefined;
    const least = isProfiled ? Math.max(HOT.count, HOT.share * (fn.module.profileTotal ?? 0)) : RARE;
    const interpreters = interpreterLoops(fn);
    return [...origins].flatMap(([call, origin]) => {
      const callee = call.imm;
      if (call.isRemoved || callee.kind !== "function" || !canLift(callee) || origin.includes(callee)) return [];
      const frequency = fn.get(blockFrequency).of(call.block);
      if (frequency < least && !context.options.force) return [];
      const loop = fn.get(loops).loopOf(call.block);
      return {
        call,
        callee,
        frequency,
        isProfiled,
        isInLoop: loop !== undefined,
        isInInterpreter: interpreters.has(loop),
      };
    });
  }

  /** The best gain for each byte comes first, since the function has only so much room. */
  #choose(sites: readonly Site[]): Map<Instruction, [Site, Offer]> {
    const { fn, context } = this;
    const candidates = sites.flatMap((site) => {
      const offers = offersFor(fn.module, site, context.options);
      if (typeof offers === "string") context.missed(site.call, refusal(offers));
      if (typeof offers === "string" || offers.length === 0) return [];
      return { site, offers, value: (site.frequency * offers[0].cycles) / Math.max(1, offers[0].bytes) };
    });
    const chosen = new Map<Instruction, [Site, Offer]>();
    for (const { site, offers } of candidates.sort((a, b) => b.value - a.value)) {
      const offer = this.#accept(site, offers);
      if (typeof offer === "string") context.missed(site.call, refusal(offer));
      else chosen.set(site.call, [site, offer]);
    }
    return chosen;
  }

  /** Each larger offer must pay for the bytes that it adds to the one before. */
  #accept(site: Site, offers: readonly Offer[]): Offer | RefusalCode {
    const { context } = this;
    // Which of the offers is taken must vary, for each to be tested.
    if (context.options.force) return this.#take(offers[site.call.id % offers.length]);
    let accepted: Offer | undefined;
    let obstacle: RefusalCode = "growth-budget";
    for (const offer of offers) {
      const bytes = offer.bytes - (accepted?.bytes ?? 0);
      const gain = site.frequency * (offer.cycles - (accepted?.cycles ?? 0));
      if (!isWorthGuessing(site, { bytes, gain })) obstacle = "seldom-run";
      else if (!this.#hasRoomFor(offer)) obstacle = "caller-too-large";
      else if (!this.#keepsDepth(site, offer)) obstacle = "recursion-depth";
      else if (context.requestGrowth({ bytes, gain })) accepted = offer;
    }
    return accepted === undefined ? obstacle : this.#take(accepted);
  }

  #take(offer: Offer): Offer | RefusalCode {
    if (!this.#hasRoomFor(offer)) return "caller-too-large";
    this.#room -= offer.bytes;
    return offer;
  }

  #hasRoomFor({ bytes }: Offer): boolean {
    return bytes <= Math.max(0, this.#room);
  }

  #keepsDepth({ call }: Site, { variant, bytes }: Offer): boolean {
    // A leaf that is smaller than its call needs no more room than the call did.
    if (this.#frame === undefined || (bytes <= 0 && !variant.makesCalls)) return true;
    // After a tail call the caller's frame is gone, which the callee's own calls may count on.
    if (call.op.ends === "always" && variant.makesCalls) return false;
    return variant.frame().inlinedAt(this.fn, call).keepsDepthOf(this.#frame);
  }

  #inline({ call, callee, frequency }: Site, { variant, args }: Offer, origin: readonly FunctionHandle[]): void {
    const { fn, context } = this;
    const copy = buildVariant(fn.module, callee, args, variant.extent);
    const what = copy.restart === undefined ? "" : "the hot part of ";
    const code = copy.restart === undefined ? "inlined" : "inlined-part";
    context.applied(call, { code, message: `inlined ${what}${displayName(callee)}` });
    for (const inner of callsIn(inlineCall(fn, call, copy.fn, frequency)))
      this.#pending.set(inner, [...origin, callee]);
  }
}

/** The loops that have a table of many cases. */
function interpreterLoops(fn: Func): ReadonlySet<Loop | undefined> {
  const found = new Set<Loop>();
  for (const block of fn.blocks()) {
    if (block.outgoing.length < INTERPRETER_CASES) continue;
    for (let loop = fn.get(loops).loopOf(block); loop !== undefined && !found.has(loop); loop = loop.parent)
      found.add(loop);
  }
  return found;
}

function callsIn(blocks: readonly Block[]): Instruction[] {
  const calls: Instruction[] = [];
  for (const block of blocks)
    for (let at = block.first; at !== undefined; at = at.next) if (at.op.calls) calls.push(at);
  return calls;
}
