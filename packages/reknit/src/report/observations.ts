// A remark has only an offset. The report also wants to know whether it is about a loop, and how hot that is, so it
// listens as passes report.
import {
  displayName,
  type Func,
  type FunctionContext,
  groupBy,
  type Instruction,
  type Pass,
  type Remark,
  type RemarkPlace,
} from "@reknit/ir-core";
import type { Basis } from "./data.js";
import { Heat, isLoop } from "./heat.js";

export interface Observation {
  /** The same for remarks on one place. */
  readonly site: string;
  readonly isLoop: boolean;
  /** In instructions, for one unit of the function's weight. */
  readonly work: number;
  /** If the place is a call of a known function, its name. */
  readonly callee?: string;
}

type Said = Pick<Remark, "pass" | "kind" | "message" | "offset">;

const keyOf = ({ pass, kind, message, offset }: Said): string => `${pass} ${kind} ${offset} ${message}`;

/** Of one function. */
export class Observations {
  readonly basis: Basis;
  /** Of the function as the first pass found it. */
  readonly work: number;
  /** `position` is that of the pass in the pipeline. */
  #heard: { position: number; key: string; observation: Observation }[] = [];
  #placeCount = 0;

  constructor(fn: Func, isForSize: boolean) {
    this.basis = isForSize ? "size" : fn.entryCount === undefined ? "guess" : "profile";
    this.work = Heat.of(fn, isForSize).total;
  }

  /** The context to give a pass that is about to run. What it said on an earlier try no longer holds. */
  listen(position: number, pass: Pass, fn: Func, context: FunctionContext): FunctionContext {
    this.#heard = this.#heard.filter((each) => each.position < position);
    const heat = Heat.of(fn, this.basis === "size");
    const { origins } = fn.module;
    const numbers = new Map<RemarkPlace, number>();
    const listenTo = (speaker: Pass, own: FunctionContext): FunctionContext => {
      const reporter =
        (kind: Remark["kind"]): FunctionContext["applied"] =>
        (place, reason) => {
          own[kind](place, reason);
          const point = origins.pointOf(place?.offset);
          if (point === undefined && !numbers.has(place)) numbers.set(place, this.#placeCount++);
          const site = point === undefined ? `place ${numbers.get(place)}` : `point ${point}`;
          const message = typeof reason === "string" ? reason : reason.message;
          // The driver puts a front end's position in the place of its offset.
          const offset = point !== undefined && origins.positionOf(point) ? undefined : point;
          const observation = { site, isLoop: isLoop(place), work: heat.at(place, point), callee: calleeAt(place) };
          this.#heard.push({ position, key: keyOf({ pass: speaker.name, kind, message, offset }), observation });
        };
      const followers = own.followers.map((each) => ({ ...each, context: listenTo(each.pass, each.context) }));
      return { ...own, applied: reporter("applied"), missed: reporter("missed"), followers };
    };
    return listenTo(pass, context);
  }

  /** One for each of the function's remarks. Those that no pass made are about all of it. */
  of(remarks: readonly Remark[]): Observation[] {
    const waiting = groupBy(this.#heard.toReversed(), ({ key }) => key);
    return remarks.map((remark) => waiting.get(keyOf(remark))?.pop()?.observation ?? unobserved(remark, this.work));
  }
}

function calleeAt(place: RemarkPlace): string | undefined {
  const { op, imm } = (place ?? {}) as Partial<Instruction>;
  return op?.calls && imm?.kind === "function" ? displayName(imm) : undefined;
}

export function unobserved(remark: Remark, work: number): Observation {
  return { site: keyOf(remark), isLoop: false, work };
}
