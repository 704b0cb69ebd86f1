// A host sees more of a module than an engine's interface shows: which function a reference is, and the exports while
// the start function runs. To see as much, we compile a variant of the module that exports them under hidden names.
import { randomUUID } from "node:crypto";
import type { CompiledModule, Export, Instance } from "../api.js";
import { EngineError } from "../errors.js";

export interface FunctionOutline {
  readonly index: number;
  readonly import: { readonly module: string; readonly name: string } | undefined;
  /** From the name section. */
  readonly name: string | undefined;
  readonly code: Uint8Array | undefined;
}

export interface ModuleOutline {
  readonly start: number | undefined;
  /** All that can be referred to, but for those that only an export makes so. */
  readonly functions: readonly FunctionOutline[];
}

/** What a variant shows. Each leaves its start function for `runStart` to call. */
export interface Exposure {
  /** The `label` for references to a function, by its index. */
  readonly labels?: ReadonlyMap<number, string>;
  /** Adds the globals of `write-barrier.ts`. */
  readonly writes?: boolean;
}

/** What a module was compiled from. */
export interface Source {
  /** Only a binary can be given a write barrier. */
  readonly isBinary: boolean;
  outline(): ModuleOutline;
  expose(exposure: Exposure): CompiledModule;
}

/** With whether the module's engine counts fuel. */
export const sources: WeakMap<CompiledModule, Source & { readonly isMetered: boolean }> = new WeakMap();

export function sourceOf(module: CompiledModule): Source & { readonly isMetered: boolean } {
  const source = sources.get(module);
  if (!source) throw new EngineError("use", "the module was disposed of, or compiled by another engine");
  return source;
}

/** Starts each hidden name. No module can know it. */
export const hiddenPrefix = `${randomUUID().slice(0, 8)}\0`;

/** The exports that a variant adds for functions. */
export function hiddenFunctions({ start }: ModuleOutline, { labels = new Map() }: Exposure): [string, number][] {
  const labelled = [...labels].map(([index, label]): [string, number] => [`${hiddenPrefix}${index} ${label}`, index]);
  return start === undefined ? labelled : [...labelled, [`${hiddenPrefix}start`, start]];
}

/** The label in a name from `hiddenFunctions`. */
export function labelIn(hiddenName: string): string | undefined {
  return /^\d+ (.*)/s.exec(hiddenName.slice(hiddenPrefix.length))?.[1];
}

/** By their names without the prefix. */
export const hiddenExports: WeakMap<Instance, ReadonlyMap<string, Export>> = new WeakMap();
