// From a generator's program to a case: which passes run, with what options and profile, and on which engines.
import type { Option, OptionValue, PassFactory } from "@reknit/ir-core";
import { hookOf } from "../check/hooks.js";
import type { Generator } from "../generators/generator.js";
import { perturb } from "../generators/toolkit/perturb.js";
import type { Random } from "../random.js";
import { drawAssumptions } from "./assumptions.js";
import type { Case, CheckName, PassOptions, PipelineStep, Program } from "./case.js";
import { drawFalseProfile } from "./profile.js";

/** A pass under test. Its `options` are kept in every case, and the others are drawn at random. */
export interface Subject {
  readonly factory: PassFactory;
  readonly options?: PassOptions;
}

export interface DrawSettings {
  readonly subjects: readonly Subject[];
  readonly generators: readonly Generator[];
  readonly checks: readonly CheckName[];
  /** A pass that the pipeline must have. */
  readonly focus?: string;
}

/** A case, and the true profile that it is to be given when the original runs, if any. */
export interface DrawnCase extends Case {
  /** How many times the first call counts. */
  readonly training?: number;
  /** Whether the passes get the program as it is lifted from its own binary, as they get users' code. */
  readonly isLifted?: boolean;
}

export const DEFAULT_FUEL = 30_000;

const nameOf = ({ factory }: Subject): string => factory.definition.name;

const aimsAt = ({ aims = {} }: Pick<Generator, "aims">, pass: string): boolean => Object.hasOwn(aims, pass);

/** `scores` are factors on the generators' weights, by name. */
export function drawGenerator(random: Random, settings: DrawSettings, scores?: ReadonlyMap<string, number>): Generator {
  const { generators, focus } = settings;
  const weightOf = focus === undefined ? usualWeights(settings) : weightsFor(focus, generators);
  return random.weighted(generators.map((each) => [weightOf(each) * (scores?.get(each.name) ?? 1), each]));
}

/** The usual mix follows only what the generators were written for. */
function usualWeights({ subjects, generators }: DrawSettings): (generator: Generator) => number {
  const isAimed = (generator: Generator, subject: Subject): boolean => aimsAt(generator, nameOf(subject));
  // A pass that no generator was written for needs them all.
  const needsAll = subjects.some((subject) => !generators.some((generator) => isAimed(generator, subject)));
  const aimedCount = generators.filter((each) => subjects.some((subject) => isAimed(each, subject))).length;
  return (generator) => {
    const { weight = 10, aims } = generator;
    if (subjects.length === 0) return aims ? weight / 10 : weight;
    if (needsAll || subjects.some((subject) => isAimed(generator, subject))) return weight;
    return aims ? weight / 10 : (weight * aimedCount) / 8;
  };
}

function weightsFor(pass: string, generators: readonly Generator[]): (generator: Generator) => number {
  const hasOwn = generators.some((generator) => aimsAt(generator, pass));
  return (generator) => {
    const { weight = 10, aims } = generator;
    if (hasOwn) return aimsAt(generator, pass) ? weight : weight / 30;
    // A large weight that was meant for another pass says nothing about this one.
    return aims ? Math.min(weight, 10) : 3 * weight;
  };
}

export function drawCase(random: Random, generator: Generator, settings: DrawSettings): DrawnCase {
  const program = generator.generate(random.part("program"));
  if (random.chance(0.15)) perturb(random.part("perturbation"), program.module);
  const isLifted = random.chance(0.1);
  // A program that was picked because one of the passes changes it would be wasted on another.
  const isPicked = settings.subjects.some((subject) => aimsAt(program, nameOf(subject)));
  const [aims, focus] = [program.aims ?? generator.aims ?? {}, isPicked ? undefined : settings.focus];
  return { ...surround(random.part("setting"), program, aims, { ...settings, focus }), isLifted };
}

/** Draws everything in a case but its program. */
export function surround(
  random: Random,
  program: Program,
  aims: NonNullable<Generator["aims"]>,
  { subjects, checks, focus }: DrawSettings,
): DrawnCase {
  const profile = random.weighted([
    [3, "none"],
    [4, "first-call"],
    [1, "all-calls"],
    [2, "false"],
  ]);
  if (profile === "false") drawFalseProfile(random.part("profile"), program.module);
  const { assume, fill } = drawAssumptions(random, program);
  const usesExceptions = program.module.tags.length > 0;
  const isOfBackEnd = subjects.length === 0;
  const shares: Record<CheckName, number> = {
    wasmtime: 1,
    "wasmtime-optimized": 0.01,
    // Only V8 runs the legacy encoding of exceptions.
    v8: usesExceptions && isOfBackEnd ? 1 : usesExceptions ? 0.4 : 0.03,
    relift: isOfBackEnd ? 0.2 : 0.05,
    threads: program.module.memories[0]?.shared ? 1 : 0,
    driver: hookOf(program.module) ? 1 : 0.02,
  };
  return {
    ...program,
    pipeline: drawPipeline(random.part("pipeline"), subjects, aims, focus),
    goal: random.chance(0.08) ? random.pick(["speed", "size"]) : undefined,
    assume,
    fill,
    simd: random.part("simd").chance(0.03) ? undefined : true,
    checks: checks.filter((check) => shares[check] === 1 || random.part(check).chance(shares[check])),
    fuel: DEFAULT_FUEL,
    training: { none: undefined, false: undefined, "first-call": 10_000, "all-calls": 1 }[profile],
  };
}

function drawPipeline(
  random: Random,
  subjects: readonly Subject[],
  aims: NonNullable<Generator["aims"]>,
  focus: string | undefined,
): PipelineStep[] {
  if (subjects.length === 0) return [];
  const aimed = subjects.filter((subject) => Object.hasOwn(aims, nameOf(subject)));
  const main =
    subjects.find((subject) => nameOf(subject) === focus) ??
    random.pick(aimed.length > 0 && !random.chance(0.04) ? aimed : subjects);
  const extras = random.chance(aimed.length === 0 ? 0.5 : 0.2) ? 2 : 0;
  const step = (choice: Random, subject: Subject): PipelineStep => drawStep(choice, subject, aims[nameOf(subject)]);
  // Passes of one group work on each other's plans, so they need cases together, in their own order.
  const { group } = main.factory();
  const inGroup = (some: readonly Subject[]): Subject[] =>
    group === undefined ? [] : some.filter(({ factory }) => factory().group === group);
  const [choice, partners] = [random.part("group"), aimed.includes(main) ? inGroup(aimed) : []];
  const fellows = choice.chance(0.15) ? inGroup(subjects) : partners.length > 1 && choice.chance(0.7) ? partners : [];
  if (fellows.length > 1) return fellows.map((subject) => step(random.part(nameOf(subject)), subject));
  const steps = random.list("others", 0, extras, (choice) => step(choice, choice.pick(subjects)));
  steps.splice(random.int(0, steps.length), 0, step(random.part("main"), main));
  return steps;
}

function drawStep(random: Random, { factory, options: fixed }: Subject, eager: PassOptions = {}): PipelineStep {
  const { name, options: schema } = factory.definition;
  const style = random.weighted([
    [6, "eager"],
    [1, "default"],
    [3, "random"],
  ]);
  const options: Record<string, OptionValue> = style === "default" ? {} : { ...eager };
  for (const [key, option] of Object.entries(style === "random" ? schema : {})) {
    const choice = random.part(key);
    if (choice.chance(0.35)) options[key] = drawOption(choice, option);
  }
  return { name, options: { ...options, ...fixed } };
}

function drawOption(random: Random, option: Option): OptionValue {
  switch (option.type) {
    case "boolean":
      return !option.default;
    case "string":
      return option.default;
    case "choice":
      return random.pick(option.choices ?? [option.default]);
    case "int":
    case "number": {
      const { min = -Infinity, max = Infinity } = option;
      const usual = option.default as number;
      const value = random.pick([
        0,
        1,
        2,
        3,
        4,
        usual / 2,
        usual * 2,
        usual * 4,
        (usual + Math.min(max, usual * 4)) / 2,
      ]);
      return Math.min(max, Math.max(min, option.type === "int" ? Math.round(value) : value));
    }
  }
}
