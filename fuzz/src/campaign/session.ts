// The work of a campaign on one thread: making cases, checking them, and shrinking those that fail.
import { parseModule } from "@reknit/ir-core";
import type { Call, StoredCase } from "../case/case.js";
import { type DrawnCase, type DrawSettings, drawCase, drawGenerator, surround } from "../case/draw.js";
import { type Bench, check } from "../check/check.js";
import { loadEngines } from "../check/engines.js";
import { examine, type Failing, revive, store } from "../check/examine.js";
import { signatureOf } from "../check/fault.js";
import type { Generator } from "../generators/generator.js";
import { perturb } from "../generators/toolkit/perturb.js";
import { type Random, replayedRandom, seededRandom, type Tape } from "../random.js";
import { countInstructions, reduce } from "../reduce/reduce.js";
import { simplifyTape } from "../reduce/simplify-tape.js";

/** The attempts that shrinking a finding may take: on its choices, then on its IR. */
const TAPE_ATTEMPTS = 500;
const EDIT_ATTEMPTS = 2500;

/** A case: the number of a generated one, or a stored one. */
export type Origin = number | StoredCase;

export interface SessionSettings extends DrawSettings {
  readonly seed: number;
  /** Cases from earlier campaigns. A tenth of the new ones are variations on these. */
  readonly corpus: readonly StoredCase[];
}

export interface CaseResult {
  readonly marks: readonly string[];
  readonly failing?: Failing;
}

export class Session {
  private constructor(
    readonly bench: Bench,
    private readonly settings: SessionSettings,
  ) {}

  /** Only a worker process, which its campaign supervises, gives `onStage`. */
  static async open(settings: SessionSettings, onStage?: Bench["onStage"]): Promise<Session> {
    const passes = new Map(settings.subjects.map(({ factory }) => [factory.definition.name, factory]));
    return new Session(
      { engines: await loadEngines(settings.checks, onStage !== undefined), passes, onStage },
      settings,
    );
  }

  run(origin: Origin): CaseResult {
    const { generator, drawn } = this.#make(origin);
    const { reach, fault } = check(this.bench, drawn);
    reach.mark("generators", generator?.name ?? "stored");
    // Checking has used the module up, and printing each one beforehand would cost more than making it again.
    return { marks: [...reach.marks], failing: fault && examine(this.bench, this.#make(origin).drawn) };
  }

  /** Checks a case, and hands it over as stored at each point from which it could be replayed. */
  snapshot(origin: Origin, onStored: (stored: StoredCase) => void): void {
    const { drawn } = this.#make(origin);
    onStored(store(drawn));
    check(this.bench, drawn, { onReady: (ready) => onStored(store(ready)) });
  }

  /** `onAttempt` is a sign of life. */
  shrink(origin: Origin, failing: Failing, onAttempt?: () => void): Failing {
    const budget = (attempts: number): (() => boolean) => {
      let left = attempts;
      return () => {
        onAttempt?.();
        return left-- <= 0;
      };
    };
    const { generator, tape } = this.#make(origin);
    const simpler = generator && tape ? this.#regenerate(generator, tape, failing, budget(TAPE_ATTEMPTS)) : failing;
    return reduce(this.bench, simpler, { shouldStop: budget(EDIT_ATTEMPTS) });
  }

  #regenerate(generator: Generator, tape: Tape, failing: Failing, shouldStop: () => boolean): Failing {
    let [best, size] = [failing, countInstructions(failing.case.rir)];
    const attempt = (candidate: Tape): Tape | undefined => {
      const random = replayedRandom(candidate);
      const again = examine(this.bench, drawCase(random, generator, this.settings));
      if (again === undefined || signatureOf(again.fault) !== signatureOf(failing.fault)) return undefined;
      const instructions = countInstructions(again.case.rir);
      if (instructions > size) return undefined;
      [best, size] = [again, instructions];
      return random.tape;
    };
    simplifyTape(tape, attempt, shouldStop);
    return best;
  }

  #make(origin: Origin): { drawn: DrawnCase; generator?: Generator; tape?: Tape } {
    if (typeof origin !== "number") return { drawn: revive(origin) };
    const { seed, corpus } = this.settings;
    const random = seededRandom(seed, origin);
    if (corpus.length > 0 && random.chance(0.1)) return { drawn: this.#vary(random, random.pick(corpus)) };
    const generator = drawGenerator(random, this.settings);
    const choices = random.part("case");
    return { drawn: drawCase(choices, generator, this.settings), generator, tape: choices.tape };
  }

  #vary(random: Random, { rir, calls, fill, pipeline }: StoredCase): DrawnCase {
    const module = parseModule(rir);
    for (let edits = random.int(0, 2); edits > 0; edits--) perturb(random, module);
    const nudged = (call: Call): Call => ({
      ...call,
      args: call.args?.map((arg) => (typeof arg === "number" && random.chance(0.15) ? arg + random.int(-4, 4) : arg)),
    });
    const aims = Object.fromEntries(pipeline.map(({ name, options }) => [name, options]));
    return surround(random, { module, calls: calls.map(nudged), fill }, aims, this.settings);
  }
}
