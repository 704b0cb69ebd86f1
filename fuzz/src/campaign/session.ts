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
import type { Feedback, Plan } from "./steering.js";

/** The attempts that shrinking a finding may take: on its choices, then on its IR. */
const TAPE_ATTEMPTS = 500;
const EDIT_ATTEMPTS = 2500;

/** A case: one to generate, or a stored one. */
export type Origin = Generated | StoredCase;

export interface Generated extends Plan {
  /** The case belongs to another shard, and runs only as far as steering needs. */
  readonly isForeign?: boolean;
}

export const isGenerated = (origin: Origin): origin is Generated => "index" in origin;

export interface SessionSettings extends DrawSettings {
  readonly seed: number;
  /** Cases from earlier campaigns. A tenth of the new ones are variations on these. */
  readonly corpus: readonly StoredCase[];
}

export interface CaseResult {
  readonly marks: readonly string[];
  readonly failing?: Failing;
  readonly feedback?: Feedback;
}

/** Where a generated case came from. */
interface Source {
  readonly generator: Generator;
  readonly focus: string | undefined;
  readonly tape: Tape;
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
    const { source, drawn } = this.#make(origin);
    const { isForeign, isObserved, parent, pass }: Partial<Generated> = isGenerated(origin) ? origin : {};
    const { reach, fault, cost } = check(this.bench, isForeign ? { ...drawn, checks: [] } : drawn);
    reach.mark("generators", source?.generator.name ?? "stored");
    if (source && (parent || pass)) reach.mark("features", parent ? "varied" : "steered");
    // Checking has used the module up, and printing each one beforehand would cost more than making it again.
    const failing = fault && !isForeign ? examine(this.bench, this.#make(origin).drawn) : undefined;
    if (!isObserved || source === undefined) return { marks: [...reach.marks], failing };
    const sample = { generator: source.generator.name, pass: source.focus, tape: JSON.stringify(source.tape), cost };
    const feedback = { sample, pipeline: drawn.pipeline.map(({ name }) => name), isVaried: parent !== undefined };
    return { marks: [...reach.marks], failing, feedback };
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
    const { source } = this.#make(origin);
    const simpler = source ? this.#regenerate(source, failing, budget(TAPE_ATTEMPTS)) : failing;
    return reduce(this.bench, simpler, { shouldStop: budget(EDIT_ATTEMPTS) });
  }

  #regenerate({ generator, focus, tape }: Source, failing: Failing, shouldStop: () => boolean): Failing {
    let [best, size] = [failing, countInstructions(failing.case.rir)];
    const attempt = (candidate: Tape): Tape | undefined => {
      const random = replayedRandom(candidate);
      const again = examine(this.bench, drawCase(random, generator, { ...this.settings, focus }));
      if (again === undefined || signatureOf(again.fault) !== signatureOf(failing.fault)) return undefined;
      const instructions = countInstructions(again.case.rir);
      if (instructions > size) return undefined;
      [best, size] = [again, instructions];
      return random.tape;
    };
    simplifyTape(tape, attempt, shouldStop);
    return best;
  }

  #make(origin: Origin): { drawn: DrawnCase; source?: Source } {
    if (!isGenerated(origin)) return { drawn: revive(origin) };
    const { seed, corpus } = this.settings;
    const random = seededRandom(seed, origin.index);
    if (corpus.length > 0 && random.chance(0.1)) return { drawn: this.#vary(random, random.pick(corpus)) };
    const { parent, pass: focus, scores } = origin;
    const settings = { ...this.settings, focus };
    const generator =
      settings.generators.find(({ name }) => name === parent?.generator) ?? drawGenerator(random, settings, scores);
    const choices = parent ? random.varying(JSON.parse(parent.tape)) : random.part("case");
    const drawn = drawCase(choices, generator, settings);
    return { drawn, source: { generator, focus, tape: choices.tape } };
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
