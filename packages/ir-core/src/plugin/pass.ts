import { InputError } from "../errors.js";
import type { Func } from "../graph/function.js";
import type { FunctionHandle, Outline } from "../module/entities.js";
import type { Assumptions, Module } from "../module/module.js";
import type { SourcePosition } from "../module/origins.js";
import type { Analysis } from "./analysis.js";
import type { OptionSchema, OptionValue, OptionValues } from "./options.js";
import { definePlugin, type PluginDefinition, type PluginFactory } from "./plugin.js";

export type Goal = "speed" | "size";

/** Why something was or was not done. `code` is for programs and stays the same between releases. */
export interface Reason {
  readonly code: string;
  readonly message: string;
}

export interface Remark extends Reason {
  readonly kind: "applied" | "missed";
  readonly pass: string;
  /** In a component: which of its core modules, counting all of them in the order of the file. */
  readonly coreModule?: number;
  /** The function's index in the input. Absent for a remark about the whole module. */
  readonly functionIndex?: number;
  readonly functionName?: string;
  /** A byte offset in the input. */
  readonly offset?: number;
  /** Where that is in the source, if the driver found it in debug information. */
  readonly source?: SourcePosition;
}

/** What a remark is about: an instruction, a block, a loop, or nothing in particular. */
export type RemarkPlace = { readonly offset: number | undefined } | undefined;

/** What a change would cost and bring. Estimates will do. */
export interface GrowthRequest {
  readonly bytes: number;
  /** The cycles saved: those of one execution, times the `blockFrequency` of the code. */
  readonly gain: number;
  /** Where the change is reported, for a pass that asks for `earlierRefusal`. */
  readonly place?: RemarkPlace;
}

/** For a `missed` remark on a request that was not granted. */
export const overBudget: Reason = {
  code: "growth-budget",
  message: "the growth budget went to hotter code; raise --max-growth",
};

type AnyOptions = Readonly<Record<string, OptionValue>>;

interface Context<Options> {
  readonly options: Options;
  readonly goal: Goal;
  readonly assumptions: Assumptions;
  /** Reports a change. A plain string is the message of a remark with the code `applied`. */
  applied(place: RemarkPlace, reason: Reason | string): void;
  /** Reports why there was no change. A plain string is the message of a remark with the code `missed`. */
  missed(place: RemarkPlace, reason: Reason | string): void;
}

export interface FunctionContext<Options = AnyOptions> extends Context<Options> {
  /** The result of an analysis of the function. It is never stale, and stays safe to read after later edits. */
  get<Result>(analysis: Analysis<Result>): Result;
  /**
   * Whether the module's growth budget pays for a change. The best gain for each byte is served first, across the
   * module, so a function may be optimized again with fewer requests granted.
   */
  requestGrowth(request: GrowthRequest): boolean;
  /** What `requestGrowth` would say, with nothing spent. It spares the work on a change that could not be afforded. */
  mayGrow(request: GrowthRequest): boolean;
  /**
   * When the function is optimized again with fewer requests granted: why the pass left this place alone before, or
   * `overBudget` if its request there has lost since. A costly pass may repeat that instead of looking again.
   */
  earlierRefusal(place: RemarkPlace): Reason | undefined;
  /** As `fn.attempt`. Undoing also withdraws the `applied` remarks and the requests made inside. */
  attempt(edit: () => boolean): boolean;
  /** The bytes that the function would take now, its size prefix included; infinite if the target cannot express it. */
  encodedSize(): number;
  /** Offers text that explains a change, for `--print-after` and the report. It is made only if someone watches. */
  show(text: () => string): void;
  /** The passes of its `group` that follow it directly. It does their work too, and reports through their contexts. */
  readonly followers: readonly {
    readonly pass: Pass;
    readonly context: FunctionContext;
    /** Runs work of its own, so that an error there names it. */
    run<Result>(work: () => Result): Result;
  }[];
}

export interface ModuleContext<Options = AnyOptions> extends Context<Options> {
  /** A function's IR, to edit. It replaces the body when the pass ends. Undefined if it cannot be lifted or is left out. */
  edit(handle: FunctionHandle): Func | undefined;
}

interface Hooks<Options> {
  /** The goal that the pass serves when the run names none. The default is speed. */
  readonly goal?: Goal;
  /**
   * Says that `runFunction` only makes code faster or smaller, so that it may be left out: for speed where a profile
   * shows that the function never ran, and wherever it would cost a recursive function its depth.
   */
  readonly optional?: boolean;
  /**
   * Says that a cache may reuse what `runFunction` made of a function in an earlier build. Nothing that the pass does
   * may then depend on where in the input code lies, and " at 0x" in a message must come from `atOffset`. It must ask for
   * a table's entry each time, and should get to other functions only through calls, references and the call graph.
   */
  readonly cacheable?: boolean;
  /** Of neighbours in a pipeline that name the same object, only the first runs, with the others as its `followers`. */
  readonly group?: object;
  /** False if `runFunction` would surely leave such a function alone. One that no pass may change is not lifted. */
  mayChange?(
    outline: Outline,
    run: { readonly options: Options; readonly goal: Goal; readonly hasProfile: boolean },
  ): boolean;
  /** Runs once, before `runFunction`. Only here may a pass add imports, globals, functions and types. */
  runModule?(module: Module, context: ModuleContext<Options>): void;
  /** Runs on each function, in any order and on any thread, so it keeps no state between calls. */
  runFunction?(fn: Func, context: FunctionContext<Options>): void;
}

export interface PassDefinition<Schema extends OptionSchema>
  extends PluginDefinition<Schema>,
    Hooks<OptionValues<Schema>> {}

/** A pass with its options chosen. */
export interface Pass extends Hooks<AnyOptions> {
  readonly kind: "pass";
  readonly name: string;
  readonly options: AnyOptions;
  /** Makes the same pass with other options. */
  readonly factory: PassFactory;
  /** @internal Tells which copy of this package made the pass. */
  readonly origin: unknown;
}

export type PassFactory<Schema extends OptionSchema = OptionSchema> = PluginFactory<Pass, Schema>;

export function definePass<Schema extends OptionSchema = Record<never, never>>(
  definition: PassDefinition<Schema>,
): PassFactory<Schema> {
  const { name, goal, optional, cacheable, group, mayChange, runModule, runFunction } =
    definition as PassDefinition<OptionSchema>;
  if (runModule === undefined && runFunction === undefined) {
    throw new InputError(`pass ${name} needs a runFunction or a runModule`);
  }
  const factory: PassFactory<Schema> = definePlugin(
    definition,
    (options): Pass => ({
      kind: "pass",
      name,
      goal,
      optional,
      cacheable,
      group,
      options,
      mayChange,
      runModule,
      runFunction,
      factory: factory as PassFactory,
      origin: definePass,
    }),
  );
  return factory;
}
