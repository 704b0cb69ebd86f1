// Takes two modules through the same steps, and compares them after each.
import type { Instance } from "../api.js";
import { formatOutcome, type Outcome } from "../outcome.js";
import { quote } from "../values.js";
import { wasiModule } from "../wasi/abi.js";
import type { CompareOptions, Comparison, Invocation } from "./compare.js";
import {
  type Difference,
  outcomeDifference,
  outputDifference,
  type Strictness,
  stateDifference,
} from "./differences.js";
import { filesDifference } from "./files.js";
import { HostCallCheck } from "./host-calls.js";
import { type Run, type Side, withRuns } from "./run.js";
import { sortVisible, type Viewer, type Visible } from "./views.js";

export interface Plan {
  readonly invocations: readonly Invocation[];
  readonly options: CompareOptions;
  readonly strictness: Strictness;
}

/** Without an aspect, a reason why nothing can be concluded. */
type Stop = Difference | { readonly aspect?: undefined; readonly message: string };

export class Lockstep {
  /** Whether some host calls were compared by their arguments alone. */
  isPartial = false;
  readonly #sides: readonly Side[];
  readonly #plan: Plan;
  readonly #steps: readonly (Invocation | undefined)[];
  readonly #outcomes: Outcome[] = [];

  constructor(sides: readonly Side[], plan: Plan) {
    this.#sides = sides;
    this.#plan = plan;
    this.#steps = [undefined, ...plan.invocations];
  }

  compare(createViewer: (visible: Visible, instance: Instance) => Viewer): Comparison {
    const stop = withRuns(this.#sides, this.#plan.options, (runs) => {
      // The second module may export more than the first.
      const names = runs[0].instances.map((instance) => [...(instance?.exports.keys() ?? [])]);
      const viewers = runs.map(({ instances, program }): Viewer => {
        const items = instances.flatMap((instance, at) => names[at].map((name) => instance?.exports.get(name)));
        return program ? createViewer(sortVisible(items), program.instance) : { reset() {}, view: () => undefined };
      });
      return this.#firstStop(runs, viewers);
    });
    const outcomes = this.#outcomes;
    if (!stop) return { kind: "same", outcomes };
    return stop.aspect ? { kind: "different", ...stop, outcomes } : { kind: "inconclusive", ...stop, outcomes };
  }

  #firstStop(runs: readonly Run[], viewers: readonly Viewer[]): Stop | undefined {
    const { options, strictness } = this.#plan;
    const usesWasi = options.wasi && this.#sides[0].module.imports.some(({ module }) => module === wasiModule);
    // What a program prints says more than a byte of its memory, so a WASI program runs on past other differences.
    let held: Stop | undefined;
    for (const [position, step] of this.#steps.entries()) {
      const when = step ? `call ${position} (${quote(step.name)})` : "at the start";
      const placed = (stop: Stop | undefined): Stop | undefined =>
        stop && { ...stop, message: `${when}: ${stop.message}` };
      const calls = new HostCallCheck(viewers, strictness);
      for (const viewer of viewers) viewer.reset();
      runs[0].observe = held ? undefined : (call) => calls.record(call);
      runs[1].observe = held ? undefined : (call) => calls.check(call);
      const [left, right] = runs.map((run) => run.step(step));
      if (step) this.#outcomes.push(left);
      this.isPartial ||= calls.isPartial;

      const cut = cutShort(left, right);
      if (cut) return held ?? placed(cut);
      const plain = outcomeDifference(left, right, strictness) ?? takeOutputDifference(runs) ?? foldersDifference(runs);
      if (plain) return placed(plain);
      held ??= placed(calls.differentCall ?? this.#explainView(position, calls) ?? visibleDifference(runs, strictness));
      const ending = this.#ending(runs[0], position, left);
      if (ending || (held && !usesWasi)) return held ?? placed(ending);
    }
    return held?.aspect ? { ...held, message: `${held.message}; their output and outcomes are the same` } : held;
  }

  /** Why the comparison cannot go on after a step that both sides ended alike. */
  #ending({ program }: Run, position: number, outcome: Outcome): Stop | undefined {
    const step = this.#steps[position];
    if (!step) return outcome.kind === "returned" ? undefined : { message: `both ${formatOutcome(outcome)}` };
    const failure = this.#plan.options.wasi && program?.failedStart(step.name, outcome);
    if (failure) return { message: `both ${failure}` };
    const next = this.#steps[position + 1];
    if (outcome.kind !== "exited" || !next) return undefined;
    return { message: `both ${formatOutcome(outcome)}, so ${quote(next.name)} was never called` };
  }

  /** A view is only a hash. To say what differs, both sides run again and stop at that host call. */
  #explainView(position: number, calls: HostCallCheck): Stop | undefined {
    const at = calls.differentView;
    if (at === undefined) return undefined;
    const { options, strictness } = this.#plan;
    const difference = withRuns(this.#sides, options, (runs) => {
      for (const run of runs) {
        for (const step of this.#steps.slice(0, position)) run.step(step);
        let made = 0;
        run.observe = () => (made++ < at ? undefined : { kind: "trapped", trap: "unreachable" });
        run.step(this.#steps[position]);
      }
      return visibleDifference(runs, strictness);
    });
    const detail = difference?.message ?? "the two differed in one run and not in the next";
    return { ...difference, message: `at host call ${at + 1}, ${calls.callAt(at)}, ${detail}` };
  }
}

function cutShort(a: Outcome, b: Outcome): Stop | undefined {
  if (a.kind === "out-of-fuel" && b.kind === "out-of-fuel") return { message: "both ran out of fuel" };
  const [left, right] = [a, b].map((outcome) => outcome.kind === "trapped" && outcome.trap === "stack-overflow");
  if (!left && !right) return undefined;
  return { message: `${left ? (right ? "both" : "the first") : "the second"} ran out of stack` };
}

function takeOutputDifference(runs: readonly Run[]): Difference | undefined {
  const take = (stream: keyof Run["output"]): Buffer[] =>
    runs.map(({ output }) => Buffer.concat(output[stream].splice(0)));
  return outputDifference("standard output", take("stdout")) ?? outputDifference("standard error", take("stderr"));
}

function foldersDifference(runs: readonly Run[]): Difference | undefined {
  const [a, b] = runs.map(({ program }) => program?.wasi?.copies);
  return a && b && filesDifference(a, b);
}

function visibleDifference([a, b]: readonly Run[], strictness: Strictness): Difference | undefined {
  if (!a.program || !b.program) return undefined;
  return (
    stateDifference(a.instances[0], b.instances[0], strictness) ??
    stateDifference(a.instances[1], b.instances[1], strictness)
  );
}
