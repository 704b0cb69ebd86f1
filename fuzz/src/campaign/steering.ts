// Steering learns from earlier cases what makes each pass fire and do something new, and plans later cases by that.
// A plan depends only on the seed and on which cases came a fixed distance before it, never on when they finished, so
// threads and shards do not change it. For the same reason, cost is counted and never timed.
import { type Random, seededRandom } from "../random.js";

/** The choices that made a case, from which others like it can be made. */
export interface Sample {
  readonly generator: string;
  readonly pass: string | undefined;
  /** As JSON, which is cheaper to send and to hold than the tree. */
  readonly tape: string;
  readonly cost: number;
}

/** By generator, a factor on its weight. */
type Scores = ReadonlyMap<string, number>;

/** How to make a generated case. With only its number, it comes from the usual mix. */
export interface Plan {
  readonly index: number;
  /** The pass that it is for. */
  readonly pass?: string;
  readonly scores?: Scores;
  /** An earlier case to vary. */
  readonly parent?: Sample;
  /** Whether steering wants its `Feedback`. */
  readonly isObserved?: boolean;
}

/** What steering needs to know of a case besides its marks. */
export interface Feedback {
  readonly sample: Sample;
  readonly pipeline: readonly string[];
  readonly isVaried: boolean;
}

interface Observed {
  readonly marks: readonly string[];
  readonly feedback?: Feedback;
}

/** Every shard has to run the passes on the observed cases, so after this many they are ever further apart. */
const OBSERVED_IN_FULL = 1000;

/** How often a variation starts from a mark of each kind. A refusal is worth less: its variations seldom fire. */
const INTEREST: Readonly<Record<string, number>> = { fired: 2, edits: 4, applied: 4, guards: 1, missed: 1 };

/** What is expected of a generator before it has been tried. */
const GUESS = { rate: 0.5, cost: 200 };

/** A kept case gives way to a newer one that costs at most this many times as much. */
const GROWTH = 1.25;

/** A pass that fires in fewer cases than this comes first. It leaves a margin above the share that gets a warning. */
const LEAST_RATE = 0.065;

/** The cases before this one inform the plan for `index`. The gap is what workers can do without waiting. */
function horizonOf(index: number): number {
  return Math.min(index - 40, Math.floor(0.75 * index));
}

const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** A mean that starts from one imagined sample, so that what has not been tried gets its turn. */
class Mean {
  #count = 1;

  constructor(private sum: number) {}

  add(sample: number): void {
    this.sum += sample;
    this.#count++;
  }

  get value(): number {
    return this.sum / this.#count;
  }
}

function addTo(means: Map<string, Mean>, name: string, sample: number, guess: number): void {
  const mean = means.get(name) ?? new Mean(guess);
  mean.add(sample);
  means.set(name, mean);
}

/** What is known of one pass. */
class PassRecord {
  /** How often it fires: in all cases, in the new programs that were chosen for it, and in those of each generator. */
  readonly overall = new Mean(GUESS.rate);
  readonly #fresh = new Mean(GUESS.rate);
  readonly #byGenerator = new Map<string, Mean>();
  /** Of the cases that were made for it. */
  readonly cost = new Mean(GUESS.cost);
  /** By kind, then by generator and mark: how many cases reached it, and a recent one of them. */
  readonly #reached = new Map<string, Map<string, { count: number; sample: Sample }>>();

  constructor(readonly name: string) {}

  learn(paths: readonly (readonly string[])[], feedback: Feedback | undefined): void {
    const own = paths.filter(([kind, pass]) => pass === this.name && Object.hasOwn(INTEREST, kind));
    const fired = Number(own.some(([kind]) => kind === "fired"));
    this.overall.add(fired);
    if (!feedback?.pipeline.includes(this.name)) return;
    const { sample, isVaried } = feedback;
    if (sample.pass === this.name) this.cost.add(sample.cost);
    if (!isVaried) {
      addTo(this.#byGenerator, sample.generator, fired, GUESS.rate);
      if (sample.pass === this.name) this.#fresh.add(fired);
    }
    for (const [kind, , mark] of own) {
      // Without the generator in the key, the variations of the first lucky case would crowd out all others.
      const [marks, key] = [this.#reached.get(kind) ?? new Map(), `${sample.generator} ${mark}`];
      const { count, sample: kept } = marks.get(key) ?? { count: 0, sample };
      marks.set(key, { count: count + 1, sample: sample.cost <= GROWTH * kept.cost ? sample : kept });
      this.#reached.set(kind, marks);
    }
  }

  /** The less that new programs make the pass fire, the more it gets variations: most of cheap cases with rare marks. */
  plan(random: Random, usual: Scores): Pick<Plan, "pass" | "scores" | "parent"> {
    const share = this.#reached.has("fired") ? clamp(1 - this.#fresh.value, 0.3, 0.7) : 0.2;
    if (this.#reached.size > 0 && random.chance(share)) {
      const marks = random.weighted([...this.#reached].map(([kind, each]) => [INTEREST[kind], each]));
      // A mark's count then settles in proportion to its generator's rate, and in inverse proportion to its cost.
      const weightOf = ({ generator, cost }: Sample): number => this.#gainOf(generator) / cost ** 2;
      const parent = random.weighted(
        [...marks.values()].map(({ count, sample }) => [weightOf(sample) / count, sample]),
      );
      return { pass: parent.pass, parent };
    }
    return { pass: this.name, scores: new Map([...usual].map(([name, score]) => [name, score * this.#gainOf(name)])) };
  }

  /** Squaring a rate favours the best generator without starving the rest. */
  #gainOf(generator: string): number {
    return ((this.#byGenerator.get(generator)?.value ?? GUESS.rate) / GUESS.rate) ** 2;
  }
}

/** Plans the cases of a campaign, which must be asked for in order. */
export class Steering {
  readonly #records: readonly PassRecord[];
  readonly #costs = new Map<string, Mean>();
  /** Results that came in before their turn. */
  readonly #pending = new Map<number, Observed>();
  #learned = 0;

  constructor(
    private readonly seed: number,
    passes: readonly string[],
    private readonly cases = Infinity,
  ) {
    this.#records = passes.map((name) => new PassRecord(name));
  }

  /** Whether later plans depend on this case. */
  observes(index: number): boolean {
    const stride = 1 + Math.floor(index / OBSERVED_IN_FULL);
    return this.#records.length > 0 && index % stride === 0 && index < horizonOf(this.cases - 1);
  }

  report({ index, isObserved }: Plan, result: Observed): void {
    if (isObserved) this.#pending.set(index, result);
  }

  /** Undefined while a case that the plan depends on has not been reported. */
  plan(index: number): Plan | undefined {
    if (this.#records.length === 0) return { index };
    if (!this.#learnUntil(horizonOf(index))) return undefined;
    const scores = new Map([...this.#costs].map(([generator, { value }]) => [generator, GUESS.cost / value]));
    const common = { index, isObserved: this.observes(index) };
    const random = seededRandom(~this.seed, index);
    // 1 for a pass that fires as often as it would if each case made exactly one pass fire.
    const portionOf = ({ overall }: PassRecord): number => overall.value * this.#records.length;
    // Part of the usual mix always stays: a pass with a missing check fires where a correct one does not.
    if (!random.chance(clamp(1 - Math.min(...this.#records.map(portionOf)), 0.25, 0.8))) return { ...common, scores };
    // Above the least rate, what a pass is given is time rather than cases.
    const needOf = (record: PassRecord): number =>
      (record.overall.value < LEAST_RATE ? 4 : GUESS.cost / record.cost.value) / (portionOf(record) + 0.5) ** 2;
    const record = random.weighted(this.#records.map((each) => [needOf(each), each]));
    return { ...common, ...record.plan(random, scores) };
  }

  #learnUntil(horizon: number): boolean {
    for (; this.#learned < horizon; this.#learned++) {
      if (!this.observes(this.#learned)) continue;
      const result = this.#pending.get(this.#learned);
      if (result === undefined) return false;
      this.#pending.delete(this.#learned);
      const paths = result.marks.map((mark) => JSON.parse(mark) as string[]);
      const { feedback } = result;
      for (const record of this.#records) record.learn(paths, feedback);
      if (feedback && !feedback.isVaried)
        addTo(this.#costs, feedback.sample.generator, feedback.sample.cost, GUESS.cost);
    }
    return true;
  }
}
