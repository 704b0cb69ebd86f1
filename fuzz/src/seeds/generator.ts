// Cases from real modules: a function that a pass under test changes, with calls that were searched for.
import { type EncodedBody, type FunctionHandle, type Module, PassError, PassManager, runPasses } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import type { Case, MemoryFill, PipelineStep, Program } from "../case/case.js";
import { DEFAULT_FUEL, type Subject } from "../case/draw.js";
import { drawFalseProfile } from "../case/profile.js";
import { type Engines, loadEngines } from "../check/engines.js";
import type { Generator } from "../generators/generator.js";
import { type Random, seededRandom } from "../random.js";
import { bodiesOf, instructionsOf } from "../walk.js";
import { excerpt, rootsOf, sizeOf } from "./excerpt.js";
import { readSeedFile, type SeedFile } from "./files.js";
import { searchCalls } from "./search.js";
import { Statics } from "./statics.js";

/** For all of a corpus's folders together. */
const WEIGHT = 30;
/** How many functions a pass is offered before another gets its turn, and how many passes get one. */
const TURNS = { functions: 4, passes: 5 };
/** In bytes. The time for a function grows faster than its size, so a larger one is drawn less often. */
const USUAL_SIZE = 200;

export interface SeedSettings {
  readonly subjects: readonly Subject[];
  /** The other generators, whose aims say which options make a pass act. */
  readonly generators: readonly Generator[];
  /** Told of each trial run of a pass before it starts, in case that never ends. */
  onProbe?(probe: Case): void;
}

/** One generator for each name that the files count under. */
export async function seedGenerators(files: readonly SeedFile[], settings: SeedSettings): Promise<Generator[]> {
  if (files.length === 0) return [];
  const engines = await loadEngines([]);
  const names = [...new Set(files.map(({ generator }) => generator))];
  return names.map((name) => {
    const modules = files.flatMap(({ path, generator }) => (generator === name ? readSeedFile(path) : []));
    const seeds = modules.map((module) => new Seed(module, settings));
    return { name, weight: WEIGHT / names.length, generate: (random) => generate(random, seeds, settings, engines) };
  });
}

function generate(random: Random, seeds: readonly Seed[], { subjects }: SeedSettings, engines: Engines): Program {
  const seed = random.pick(seeds);
  const { root, step, probed } = findChange(random.part("function"), seed, subjects);
  const fill = drawFill(random, probed);
  // The search makes thousands of choices, none of which would shrink.
  const calls = searchCalls(seededRandom(random.word(), 0), engines, probed, seed.statics, fill);
  return { module: seed.excerpt(root), calls, fill, aims: step && { [step.name]: step.options } };
}

interface Change {
  readonly root: FunctionHandle;
  /** Absent if no pass was found to change the function. It then still tests the back end. */
  readonly step?: PipelineStep;
  /** The excerpt after that step. */
  readonly probed: Module;
}

function findChange(random: Random, seed: Seed, subjects: readonly Subject[]): Change {
  for (let turn = 0; turn < TURNS.passes && subjects.length > 0; turn++) {
    const subject = random.pick(subjects);
    for (let left = TURNS.functions; left > 0; left--) {
      const root = seed.drawRoot(random, subject);
      const change = root && seed.probe(root, subject);
      if (change) return change;
    }
  }
  const root = seed.drawRoot(random) as FunctionHandle;
  return { root, probed: seed.excerpt(root) };
}

function drawFill(random: Random, module: Module): MemoryFill {
  const loaded = bodiesOf(module).flatMap((fn) => instructionsOf(fn).filter(({ op }) => op.category === "load"));
  const loads = (type: string): number => (loaded.some(({ op }) => op.type === type) ? 10 : 0);
  return random.weighted([
    [3, "small"],
    [3, "random"],
    [0.3, "zero"],
    [loads("f32"), "f32"],
    [loads("f64"), "f64"],
  ]);
}

/** A real module, and what has been learnt of it. That only saves time, so that a case depends on its choices alone. */
class Seed {
  readonly statics: Statics;
  readonly #roots = new Map<Subject | undefined, (readonly [number, FunctionHandle])[]>();
  readonly #unchanged = new Set<string>();

  constructor(
    private readonly source: Module,
    private readonly settings: SeedSettings,
  ) {
    this.statics = new Statics(source);
  }

  /** Undefined if the pass would surely leave every function alone. */
  drawRoot(random: Random, subject?: Subject): FunctionHandle | undefined {
    const roots = this.#roots.get(subject) ?? this.#weighRoots(subject);
    this.#roots.set(subject, roots);
    return roots.length > 0 ? random.weighted(roots) : undefined;
  }

  /** Some have a profile, without which a pass may not act. */
  excerpt(root: FunctionHandle): Module {
    const module = excerpt(this.source, this.statics, root);
    if (root.index % 4 === 3) drawFalseProfile(seededRandom(root.index, 0), module);
    return module;
  }

  /** Undefined if the pass leaves the function alone. */
  probe(root: FunctionHandle, subject: Subject): Change | undefined {
    const step = this.#stepFor(subject);
    const key = `${root.index} ${step.name}`;
    if (this.#unchanged.has(key)) return undefined;
    const module = this.excerpt(root);
    const [twin] = module.functions;
    const { body } = twin;
    this.settings.onProbe?.({ module, calls: [], pipeline: [step], simd: true, checks: [], fuel: DEFAULT_FUEL });
    module.allow(["simd128"]);
    try {
      runPasses(module, {
        passes: [subject.factory(step.options)],
        target: wasmTarget(),
        includes: (it) => it === twin,
      });
    } catch (error) {
      if (!(error instanceof PassError)) throw error;
      // The check will meet it again, and report it.
      return { root, step, probed: this.excerpt(root) };
    }
    if (twin.body !== body) return { root, step, probed: module };
    this.#unchanged.add(key);
    return undefined;
  }

  #stepFor({ factory, options }: Subject): PipelineStep {
    const { name } = factory.definition;
    const eager = this.settings.generators.find(({ aims = {} }) => Object.hasOwn(aims, name))?.aims?.[name];
    return { name, options: { ...eager, ...options } };
  }

  #weighRoots(subject: Subject | undefined): (readonly [number, FunctionHandle])[] {
    const pass = subject?.factory(this.#stepFor(subject).options);
    const manager = new PassManager(this.source, { passes: [] });
    return rootsOf(this.source)
      .filter((root) => pass === undefined || manager.mayChange(pass, root))
      .map((root) => {
        const [size, depth = 0] = [sizeOf(root) / USUAL_SIZE, (root.body as EncodedBody).outline?.loopDepth];
        return [Math.min(2 * size, 1, size ** -2) * (1 + 2 * Math.min(depth, 2)), root];
      });
  }
}
