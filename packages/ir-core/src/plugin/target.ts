import type { Func } from "../graph/function.js";
import type { FunctionHandle } from "../module/entities.js";
import type { Module } from "../module/module.js";
import type { OffsetMap } from "../module/origins.js";
import type { OptionSchema, OptionValues } from "./options.js";
import { definePlugin, type PluginDefinition, type PluginFactory } from "./plugin.js";

/** A lowered function. It is plain data, so that it can travel between threads. */
export interface Lowered {
  /** The bytes that it takes in the output. */
  readonly size: number;
}

export interface EmitContext {
  /** Tells the user of something lost, such as a stale debug section. */
  warn(message: string): void;
  /** Takes a map for each function that the output defines. Whoever gives this updates the debug sections afterwards. */
  onOffsets?(maps: readonly OffsetMap[]): void;
}

/** Turns IR into bytes, a function at a time. */
export interface Target<Body extends Lowered = Lowered> {
  readonly kind: "target";
  readonly name: string;
  /** Leaves `fn` and its module as they were. Throws `UnsupportedError` for a function that it cannot express. */
  lower(fn: Func): Body;
  /** Writes the module. A function that is not in `lowered` keeps its encoded body, or is lowered now. */
  emit(module: Module, lowered?: ReadonlyMap<FunctionHandle, Body>, context?: EmitContext): Uint8Array;
}

export interface TargetDefinition<Schema extends OptionSchema, Body extends Lowered> extends PluginDefinition<Schema> {
  lower(fn: Func, options: OptionValues<Schema>): Body;
  emit(
    module: Module,
    lowered: ReadonlyMap<FunctionHandle, Body>,
    context: EmitContext & { readonly options: OptionValues<Schema> },
  ): Uint8Array;
}

export function defineTarget<Body extends Lowered, Schema extends OptionSchema = Record<never, never>>(
  definition: TargetDefinition<Schema, Body>,
): PluginFactory<Target<Body>, Schema> {
  return definePlugin(
    definition,
    (options): Target<Body> => ({
      kind: "target",
      name: definition.name,
      lower: (fn) => definition.lower(fn, options),
      emit: (module, lowered = new Map(), context) =>
        definition.emit(module, lowered, {
          options,
          warn: (message) => context?.warn(message),
          onOffsets: context?.onOffsets,
        }),
    }),
  );
}
