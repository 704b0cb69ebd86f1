// Copies that stand one after another with no loop around them: how many of them one template explains.
import type { Instruction, Value } from "@reknit/ir-core";
import type { SymbolicAccess } from "../words/accesses.js";
import { chainEndingIn } from "./chains.js";
import { Counterparts } from "./counterparts.js";
import { type Copy, Execution, type Machine, type Node } from "./execution.js";
import { findOutputs } from "./outputs.js";
import { Proposal } from "./propose.js";
import { Rank } from "./ranks.js";
import type { RefusalCode } from "./refusals.js";
import { Replay } from "./replay.js";
import type { Segment } from "./segments.js";
import { followsOnly, matchShape, type Shape } from "./shape.js";
import type { Continuation, Expression, Repeat, Template } from "./template.js";
import { traitsOf } from "./traits.js";

const MAX_COPIES = 256;
/** How many copies may be dropped from the end because later code uses their values. */
const MAX_TRIM = 2;

interface Fit {
  readonly proposal: Proposal;
  readonly replay: Replay;
}

export class Run {
  readonly #execution: Execution;
  readonly #copies: Copy[] = [];
  /** After each copy: how many instructions have run, and how many values are defined. */
  readonly #marks: { instructions: number; values: number }[] = [];
  #isComplete = false;
  #clampsBases = false;

  constructor(
    private readonly machine: Machine,
    private readonly shape: Shape,
  ) {
    this.#execution = new Execution(machine);
  }

  /** The loop for as many copies as possible, from the first on. */
  longest(allowsTables: boolean): Repeat | RefusalCode {
    let best = this.#fit(2, allowsTables);
    if (best === "trap-order" && !this.#clampsBases && this.shape.segments.length > 1) {
      this.#clampsBases = true;
      best = this.#fit(2, allowsTables);
      if (typeof best === "string") return "trap-order";
    }
    if (typeof best === "string") return best;
    let [low, high] = [2, Infinity];
    while (low + 1 < high) {
      const count = high === Infinity ? this.#available(low * 4) : (low + high) >> 1;
      if (count === low) break;
      const fit = this.#fit(count, allowsTables);
      if (typeof fit === "string") high = count;
      else [low, best] = [count, fit];
    }
    for (let count = low; count >= Math.max(2, low - MAX_TRIM); count--) {
      const fit = count === low ? best : this.#fit(count, allowsTables);
      const repeat = typeof fit === "string" ? undefined : this.#conclude(fit, count);
      if (repeat !== undefined) return repeat;
    }
    return "value-escapes";
  }

  /** Runs copies until there are this many or no more, and says how many of them there are. */
  #available(wanted: number): number {
    const { code, budget } = this.machine;
    const execution = this.#execution;
    while (this.#copies.length < Math.min(wanted, MAX_COPIES) && !this.#isComplete) {
      const previous = this.#copies.at(-1);
      const first: Segment = previous?.end ?? this.shape.segments[0];
      const segments =
        previous && !followsOnly(this.shape, first) ? undefined : matchShape(code, this.shape, first, budget);
      this.#isComplete = segments === undefined;
      if (segments === undefined) break;
      if (previous !== undefined) execution.enter(first.join, previous.endParams);
      this.#copies.push(execution.copy(this.shape, segments, previous === undefined ? Rank.entry : Rank.inner));
      this.#marks.push({ instructions: execution.instructions.length, values: execution.values.size });
    }
    return Math.min(wanted, this.#copies.length);
  }

  #fit(count: number, allowsTables: boolean): Fit | RefusalCode {
    if (this.#available(count) < count) return "copies-differ";
    const proposal = new Proposal({
      machine: this.machine,
      shape: this.shape,
      copies: this.#copies.slice(0, count),
      allowsTables,
      clampsBases: this.#clampsBases,
    });
    const template = proposal.gather() ? proposal.finish() : undefined;
    const replay = template === undefined ? "copies-differ" : this.#replay(template, count);
    return typeof replay === "string" ? replay : { proposal, replay };
  }

  #replay(template: Template, count: number): Replay | RefusalCode {
    const replay = new Replay(template, this.#execution);
    for (let index = 0; index < count; index++) {
      const mismatch = replay.iterate(this.#copies[index], index === 0);
      if (mismatch !== undefined) return mismatch;
    }
    // No load of the original is left to answer for one after the last anchor.
    return replay.templateLoads.length === 0 ? replay : "trap-order";
  }

  /** A parameter of the last copy that nothing in the copies uses, as the one in the same place of each. */
  #sameParam({ generalizer }: Proposal, { role, place, value }: Node, count: number): Expression | undefined {
    if (role !== "param" || place === undefined || value === undefined) return undefined;
    const paramOf = ({ steps, endParams }: Copy): Node | undefined =>
      (steps[place.position]?.params ?? endParams)[value.index];
    return generalizer.column(this.#copies.slice(0, count).map(paramOf));
  }

  #conclude({ proposal, replay: first }: Fit, count: number): Repeat | undefined {
    const { machine, shape } = this;
    const execution = this.#execution;
    const { id, end, endParams } = this.#copies[count - 1];
    const marks = this.#marks[count - 1];
    const instructions = execution.instructions.slice(0, marks.instructions);
    const inFront = new Set<Instruction | undefined>(shape.segments[0].body);
    const values: Value[] = [...execution.values.keys()]
      .slice(0, marks.values)
      .filter((value) => !inFront.has(value.instruction));
    const extend = (node: Node): Expression | undefined => {
      const expression =
        node.latest === id
          ? (chainEndingIn(proposal.generalizer, node) ?? this.#sameParam(proposal, node, count))
          : undefined;
      if (expression !== undefined) proposal.atEnd.push(expression);
      return expression;
    };
    const sideExits = shape.hasSideExits ? { after: followsOnly(shape, end) ? end.start.block : undefined } : undefined;
    const endings = [{ execution, passed: endParams, replay: first }];
    const outputs = findOutputs({ machine, instructions: new Set(instructions), values, endings, sideExits, extend });
    const template = outputs && (proposal.atEnd.length === 0 ? first.template : proposal.finish());
    const replay = template && (template === first.template ? first : this.#replay(template, count));
    if (typeof replay !== "object" || !outputs?.confirm([{ ...endings[0], replay }])) return undefined;

    const isRepeated = ({ access }: Node): boolean =>
      replay.mayDrop(access as SymbolicAccess, replay.entryLoads, undefined);
    const repeatedLoads = new Set(
      this.#copies[0].steps[0].loads.filter(isRepeated).map(({ value }) => value?.instruction as Instruction),
    );
    const continuation: Continuation =
      end.join === undefined ? { kind: "resume", at: end.start } : { kind: "jump", to: end.join };
    const { terms, start } = machine;
    return {
      kind: "repeat",
      offset: start.offset,
      copies: count,
      pieces: 0,
      traits: traitsOf(replay.template, outputs, {
        table: proposal.generalizer.usesTables,
        "clamped-base": proposal.generalizer.usesClamps,
      }),
      instructions,
      plan: {
        ...outputs,
        terms,
        template: replay.template,
        originals: Counterparts.collect([replay.counterparts]),
        entry: start,
        repeatedLoads,
        count: terms.constant("i32", BigInt(count)),
        guard: undefined,
        continuation,
      },
    };
  }
}
