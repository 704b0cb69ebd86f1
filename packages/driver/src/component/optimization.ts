// Each core module of a component is optimized as if it stood alone. Its imports and exports stay, so the sections that
// instantiate it and wire it up need no change.
import { InputError, type Module, PassError, type Remark } from "@reknit/ir-core";
import type { CoreModule } from "@reknit/source-wasm";
import { type Claim, ModuleOptimization, type Outcome } from "../optimization.js";
import type { OptimizeOptions, OptimizeResult } from "../options.js";
import { findCounts } from "../profile/apply.js";
import type { Profile } from "../profile/format.js";
import { selectFunctions } from "../selection.js";
import { replaceCoreModules } from "./splice.js";

interface Part {
  readonly core: CoreModule;
  readonly module: Module;
  readonly optimization: ModuleOptimization;
}

export class ComponentOptimization {
  readonly #parts: readonly Part[];

  constructor(
    private readonly input: Uint8Array,
    cores: readonly CoreModule[],
    options: OptimizeOptions,
  ) {
    if (options.target !== undefined) throw new InputError("a component can be written only by the built-in target");
    if ((options.sourceMap?.content ?? options.externalDebugInfo?.content) !== undefined) {
      throw new InputError("a source map or a file of DWARF can be carried over only for a core module");
    }
    const modules = cores.map((core) => core.read());
    const includes = selectFunctions(modules, options);
    const profiled = options.profile === undefined ? undefined : profiledModules(cores, modules, options.profile);
    this.#parts = cores.map((core) => {
      const module = modules[core.position];
      const own: OptimizeOptions = {
        ...options,
        ...(profiled?.has(core) === false && { profile: undefined, branchHints: false }),
        onPass:
          options.onPass && ((pass, fn, changed, shown) => options.onPass?.(pass, fn, changed, shown, core.position)),
      };
      const optimization = within(core, () => new ModuleOptimization(core.bytes, own, { module, includes }));
      return { core, module, optimization };
    });
  }

  /** For `claim`, the indices of a module's functions go on from those of the module before. */
  work(claim: Claim): Outcome[][] {
    let first = 0;
    return this.#parts.map(({ core, module, optimization }) => {
      const { start, end } = core.section;
      const claimOwn: Claim = (index, progress) =>
        claim(first + index, (start + progress * (end - start)) / this.input.length);
      const outcomes = within(core, () => optimization.work(claimOwn));
      first += module.functions.length;
      return outcomes;
    });
  }

  /** `outcomesOf` gives what all threads made of one core module. */
  finish(outcomesOf: (position: number) => Outcome[]): OptimizeResult {
    const replaced = new Map<CoreModule, Uint8Array>();
    const results = this.#parts.map(({ core, optimization }) => {
      const result = within(core, () => optimization.finish(outcomesOf(core.position)));
      if (result.bytes !== core.bytes) replaced.set(core, result.bytes);
      return result;
    });
    const gather = <Item>(itemsOf: (result: OptimizeResult, core: CoreModule) => readonly Item[]): Item[] =>
      this.#parts.flatMap(({ core }) => itemsOf(results[core.position], core));
    return {
      bytes: replaceCoreModules(this.input, replaced),
      remarks: gather(({ remarks }, core) => remarks.map((remark) => placeRemark(remark, core))),
      warnings: gather(({ warnings }, core) => warnings.map((warning) => about(core, warning))),
      debugLosses: gather(({ debugLosses }, core) =>
        debugLosses.map((loss) => ({ ...loss, message: about(core, loss.message) })),
      ),
      gainedFeatures: [...new Set(gather(({ gainedFeatures }) => gainedFeatures))].sort(),
      functionCount: results.reduce((sum, { functionCount }) => sum + functionCount, 0),
      reusedCount: results.reduce((sum, { reusedCount }) => sum + reusedCount, 0),
      rewritten: gather(({ rewritten }) => rewritten),
      copied: gather(({ copied }) => copied),
      coreModules: results,
    };
  }
}

/**
 * A profile is taken of a core module, before it is wrapped, and says nothing of the others. If it fits none, the largest
 * gets it, and warns of that.
 */
function profiledModules(cores: readonly CoreModule[], modules: readonly Module[], profile: Profile): Set<CoreModule> {
  const fitting = cores.filter(({ position }) => findCounts(modules[position], profile).size > 0);
  return new Set(fitting.length > 0 ? fitting : cores.toSorted((a, b) => b.bytes.length - a.bytes.length).slice(0, 1));
}

function placeRemark(remark: Remark, { position, section }: CoreModule): Remark {
  const { offset } = remark;
  return { ...remark, coreModule: position, ...(offset !== undefined && { offset: section.start + offset }) };
}

function about({ position }: CoreModule, message: string): string {
  return `core module ${position}: ${message}`;
}

/** Runs `work`, and names the module in its errors. */
function within<Result>(core: CoreModule, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) throw core.locate(error);
    if (!(error instanceof PassError)) throw error;
    throw new PassError(error.pass, error.functionIndex, about(core, error.message), { cause: error.cause });
  }
}
